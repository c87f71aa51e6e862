"""Connections through SQLAlchemy. No password and no cell of a table gets into a message."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.files.private import open_to_write

if TYPE_CHECKING:
    from sqlalchemy import Connection

_URL = re.compile(r"[\w+]{2,}://")
_UNESCAPED_AT = re.compile(r"@.*@|\?.*=.*@")
_DRIVERS = {"postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}


def is_url(name: str) -> bool:
    return bool(_URL.match(name))


class Database:
    def __init__(self, url: str) -> None:
        try:
            from sqlalchemy import exc, make_url
        except ImportError:
            extras = "pip install 'casflow[sql]', or 'casflow[postgresql]' with its driver"
            raise ConfigurationError(f"a database needs an extra: {extras}") from None
        # With a bare @ in it, the end of a password would be taken for the host, and printed.
        if _UNESCAPED_AT.search(url) and not url.startswith("sqlite"):
            raise ConfigurationError("a database URL has an @ in a name or password; write it as %40")
        try:
            parsed = make_url(url)
        except (exc.ArgumentError, ValueError):
            raise ConfigurationError(
                "not a database URL; write it as postgresql://USER@HOST/NAME or sqlite:///FILE"
            ) from None
        self._url = parsed.set(drivername=_DRIVERS.get(parsed.drivername, parsed.drivername))
        self.place = str(parsed.create(parsed.drivername, None, None, parsed.host, parsed.port, parsed.database))
        """The URL without user, password and options."""
        is_file = parsed.get_backend_name() == "sqlite" and parsed.database and "uri" not in parsed.query
        self.file = Path(parsed.database or "") if is_file else None

    def connect(self, *, create: bool = False) -> "Connection":
        from sqlalchemy import NullPool, create_engine

        if self.file and not self.file.exists():
            if not create:
                raise ConfigurationError(f"{self.place}: no such file")
            open_to_write(self.file).close()
        try:
            with self.errors(explained=True):
                return create_engine(self._url, poolclass=NullPool, hide_parameters=True).connect()
        except ImportError as error:
            package = "'casflow[postgresql]'" if "psycopg" in self._url.drivername else error.name
            raise ConfigurationError(f"{self.place}: its driver is missing; pip install {package}") from None
        except (TypeError, ValueError):
            raise ConfigurationError(f"{self.place}: the driver does not take the options in the URL") from None

    @contextmanager
    def errors(self, *, explained: bool) -> Iterator[None]:
        """With `explained`, an error about the statement or the server is given in the database's own words."""
        from sqlalchemy import exc

        try:
            yield
        except exc.SQLAlchemyError as error:
            cause = getattr(error, "orig", None) or error
            code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", None)
            is_raised_by_code = str(code).startswith("P0")  # A PostgreSQL function chooses its own message.
            harmless = (exc.ProgrammingError, exc.OperationalError, exc.ArgumentError, exc.InterfaceError)
            if explained and isinstance(error, harmless) and not is_raised_by_code:
                problem = self._without_secrets(str(cause).partition("\n")[0])
            else:
                kind = f"{type(cause).__name__} ({code})" if code else type(cause).__name__
                problem = f"{kind}; its message is left out, as it can quote a note"
            raise ConfigurationError(f"{self.place}: {problem}") from None

    def _without_secrets(self, message: str) -> str:
        options = self._url.normalized_query.items()
        secrets = [
            value for key, values in options if re.search("(?i)pass|pwd|secret|token|odbc", key) for value in values
        ]
        for secret in filter(None, [self._url.password, *secrets]):
            message = message.replace(str(secret), "***")
        return message
