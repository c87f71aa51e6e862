from casflow.annotators.orders.annotator import OrderReader
from casflow.annotators.orders.names import ListedDrugFinder

__all__ = ["ListedDrugFinder", "OrderReader"]
