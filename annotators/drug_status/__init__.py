from casflow.annotators.drug_status.annotator import DrugStatus
from casflow.annotators.drug_status.classifier import StatusClassifier

__all__ = ["DrugStatus", "StatusClassifier"]
