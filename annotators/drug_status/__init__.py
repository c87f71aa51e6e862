from casflow.annotators.drug_status.annotator import DrugStatus

__all__ = ["DrugStatus"]
