"""The HTTP side of the recommender. Neither its log nor its error replies quote a note."""

import logging
import socket
import time

import msgspec

from casflow.pipeline.collection.outcomes import failure_of
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.exchange.inception.recommender import Recommender, Request
from casflow.pipeline.formats.limits import MEGABYTE

try:
    import uvicorn
    from starlette import requests
    from starlette.applications import Starlette
    from starlette.responses import PlainTextResponse, Response
    from starlette.routing import Route
except ImportError:
    raise ConfigurationError("serve needs an extra: pip install 'casflow[serve]'") from None

NOT_TRAINABLE = (
    'casflow does not train while it serves. In the recommender\'s settings, choose "Training not supported". '
    "To improve it, run casflow inception pull and casflow train, and start it again with the new pipeline."
)

log = logging.getLogger(__name__)


def application(recommender: Recommender, limit_megabytes: int) -> Starlette:
    async def predict(request: requests.Request) -> Response:
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit_megabytes * MEGABYTE:
                    return _refusal(413, f"the request is over {limit_megabytes} MB; raise --max-request-mb")
        except requests.ClientDisconnect:
            return _refusal(400, "the request was cut off")
        # Not in a thread: a pipeline takes one document at a time, and needs milliseconds for it.
        return _answer(recommender, body)

    async def train(_: requests.Request) -> Response:
        return _refusal(400, NOT_TRAINABLE)

    async def greet(_: requests.Request) -> Response:
        return PlainTextResponse("casflow is ready. Give this address to a remote classifier in INCEpTION.\n")

    posts = [Route("/predict", predict, methods=["POST"]), Route("/train", train, methods=["POST"])]
    return Starlette(routes=[Route("/", greet), *posts])


def _answer(recommender: Recommender, body: bytearray) -> Response:
    start = time.perf_counter()
    try:
        request = msgspec.json.decode(body, type=Request)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        cause = error if isinstance(error, msgspec.ValidationError) else "not JSON in UTF-8"
        return _refusal(400, f"not a prediction request of INCEpTION: {cause}")
    try:
        xmi, count = recommender.predict(request)
    except Exception as error:
        failure = failure_of(error, "", "")
        return _refusal(400, failure.message) if failure.message else _refusal(500, failure.cause)
    if count is None:
        log.warning("%a: no suggestions, as this layer is not casflow's; see --map", request.metadata.layer)
    else:
        log.info("%a: %d suggestions in %.0f ms", request.metadata.layer, count, 1000 * (time.perf_counter() - start))
    return Response(msgspec.json.encode({"document": xmi}), media_type="application/json")


def _refusal(status: int, message: str) -> Response:
    """INCEpTION shows the text to the user."""
    log.warning("%d: %s", status, message)
    return PlainTextResponse(message, status)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise ConfigurationError(f"cannot listen: {error.strerror}; choose another --host or --port") from None


def serve(app: Starlette, listener: socket.socket) -> None:
    """Until it is interrupted."""
    # Java offers an upgrade to HTTP/2 with every request. h11 then keeps the body, which httptools would drop.
    config = uvicorn.Config(app, http="h11", ws="none", lifespan="off", log_level="error", access_log=False)
    uvicorn.Server(config).run([listener])
