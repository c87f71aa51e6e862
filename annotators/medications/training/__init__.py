"""The trainers of the medication stages. Only `casflow train` imports them."""
