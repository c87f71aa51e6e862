from casflow.annotators.ingredients.annotator import IngredientResolver

__all__ = ["IngredientResolver"]
