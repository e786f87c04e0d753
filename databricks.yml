# A Databricks bundle: see docs/databricks.md.
bundle:
  name: weakner

variables:
  notes:
    description: The table of notes, as catalog.schema.table.
  schema:
    description: Where weakner's tables go, as catalog.schema.
  volume:
    description: A folder on a Volume for the model, as /Volumes/catalog/schema/volume.
  terminology:
    description: The terminology on a Volume, such as a UMLS META folder.
  node_type:
    description: The cloud's instance type, with at least 4 GB of memory a core.
  cluster:
    type: complex
    default:
      spark_version: 17.3.x-scala2.13
      node_type_id: ${var.node_type}
      num_workers: 2
      data_security_mode: SINGLE_USER

artifacts:
  weakner:
    type: whl
    path: .
    build: uv build --wheel

resources:
  jobs:
    tag:
      name: weakner tag
      max_concurrent_runs: 1
      schedule:
        quartz_cron_expression: 0 0 2 * * ?
        timezone_id: UTC
      tasks:
        - task_key: tag
          new_cluster: ${var.cluster}
          max_retries: 1 # a rerun carries on from the last chunk
          libraries:
            - whl: dist/*.whl
          python_wheel_task:
            package_name: weakner
            entry_point: weakner-job
            parameters:
              - tag
              - --config=${workspace.file_path}/conf/databricks.yaml
              - --notes=${var.notes}
              - --model=${var.volume}/model
              - --out=${var.schema}.annotations

    # Not scheduled: a new model has every note tagged again.
    train:
      name: weakner train
      max_concurrent_runs: 1
      tasks:
        - task_key: train
          new_cluster: ${var.cluster}
          libraries:
            - whl: dist/*.whl
          python_wheel_task:
            package_name: weakner
            entry_point: weakner-job
            parameters:
              - train
              - --config=${workspace.file_path}/conf/databricks.yaml
              - --notes=${var.notes}
              - --terminology=${var.terminology}
              - --work=${var.schema}.weakner
              - --model=${var.volume}/model

targets:
  production:
    default: true
