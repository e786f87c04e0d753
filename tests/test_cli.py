import pytest

from weakner import cli
from weakner.commands import train
from weakner.errors import WeaknerError


@pytest.fixture
def options_from(monkeypatch, tmp_path):
    """The options that `train` is given for a config file and some flags."""

    def parse(config, *flags):
        given = []
        monkeypatch.setattr(train, "run", given.append)
        (tmp_path / "conf.yaml").write_bytes(config if isinstance(config, bytes) else config.encode())
        cli.run(["train", "--config", str(tmp_path / "conf.yaml"), "--notes", "notes.jsonl", *flags])
        return given[0]

    return parse


def test_flags_win_over_the_file(options_from):
    options = options_from("class: [test]\nmethod: paper\nlink_to: MESH", "--class", "time", "--class", "Anatomy")
    assert (options.classes, options.method, options.link_to) == (("time", "anatomy"), "paper", "MESH")


def test_one_value_stands_for_a_list_and_other_commands_options_are_passed_over(options_from):
    assert options_from("class: chemical\ndelete-missing: true").classes == ("chemical",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(options_from, encoding):
    assert options_from("model: modèle\r\n".encode(encoding)).model == "modèle"


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("methd: paper", "Unknown option in .*conf.yaml: methd"),
        ("method: best", "--method: Input should be 'default'"),
        ("class: []", "--class: "),
        ("- method", "must hold `option: value` lines"),
        ("method: [paper", "Cannot read the config file .*conf.yaml"),
        ("model: 2024-13-45", "Cannot read the config file .*conf.yaml"),
        ("model: modèle".encode("latin-1"), "Cannot read the config file .*conf.yaml"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(options_from, config, message):
    with pytest.raises(WeaknerError, match=message):
        options_from(config)


def test_a_missing_file_or_option_is_named(tmp_path):
    with pytest.raises(WeaknerError, match=r"Cannot read the config file .*absent"):
        cli.run(["train", "--config", str(tmp_path / "absent")])
    with pytest.raises(WeaknerError, match="--model: Field required"):
        cli.run(["show", "text"])


def test_an_unexpected_error_gives_its_place_and_not_its_message(monkeypatch):
    note = "Mrs Quixley has gout"

    def fail(options):
        raise ValueError(note)

    monkeypatch.setattr(train, "run", fail)
    monkeypatch.setattr("sys.argv", ["weakner", "train", "--notes", "x"])
    with pytest.raises(SystemExit, match="weakner: unexpected ValueError") as caught:
        cli.main()
    assert "in fail" in str(caught.value)
    assert "Quixley" not in str(caught.value)


@pytest.mark.parametrize("command", cli.all_commands())
def test_help_explains_every_option(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.run([command, "--help"])
    printed = capsys.readouterr().out
    for option, field in cli.options_of(cli.all_commands()[command]).items():
        assert option in printed
        assert field.description
