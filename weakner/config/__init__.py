"""Settings as frozen, typed records. The command line, YAML files and the option reference derive from them."""
