"""`python -m casflow.pipeline.cli` is the `casflow` command."""

from casflow.pipeline.cli import main

if __name__ == "__main__":
    main()
