# weakner's options for jobs/train.py and jobs/tag.py. Spark's are in cluster.properties.
# Notes, work, model and out may each be a URI or a name in the catalog.
notes: hdfs:///clinical/notes
terminology: hdfs:///reference/umls/META
class: [disorder, chemical]
work: hdfs:///clinical/weakner/work
model: hdfs:///clinical/weakner/model
out: hdfs:///clinical/weakner/annotations
