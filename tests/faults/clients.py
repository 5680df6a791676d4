"""Our own client, with each attempt noted and sent to any server, as by a load balancer."""

import time

from faults.notes import Attempt
from puzzlery.client import ApiError, Client
from puzzlery.client._transport import Transport
from support.served import PATIENCE_SECONDS

_NO_ANSWER = (None, 503)
# By the last part of the path.
_WRITES = {"moves": "move", "complete": "move", "pause": "pause", "void": "void", "code": "merge"}


class _Noted(Transport):
    def __init__(self, ports, notes, random, token):
        super().__init__("http://127.0.0.1", token, PATIENCE_SECONDS, None)
        self._ports, self._notes, self._random = ports, notes, random
        self.unanswered = 0

    def _send_once(self, request, stream):
        request.url = request.url.copy_with(port=self._random.choice(self._ports))
        write = _WRITES.get(request.url.path.rpartition("/")[2])
        attempt = Attempt("team move" if b'"letters"' in request.content else write)
        with self._notes.lock:
            self._notes.in_flight.add(attempt)
        status = None
        try:
            response = super()._send_once(request, stream)
            status = response.status_code
        except ApiError as error:
            status = error.status
            raise
        finally:
            self.unanswered += status in _NO_ANSWER
            with self._notes.lock:
                attempt.answered = status not in _NO_ANSWER
                self._notes.in_flight.remove(attempt)
                self._notes.replies[status] += 1
        return response


class NotedClient(Client):
    def __init__(self, ports, notes, random, token=None):
        super(Client, self).__init__(_Noted(ports, notes, random, token))
        self._notes = notes

    @property
    def unanswered(self):
        """How many of its attempts so far got 503 or nothing."""
        return self._transport.unanswered

    def become(self, player):
        self._transport.token = self._notes.tokens[player]

    def new_guest(self):
        guest = answered(self.join)
        self._notes.tokens[guest.id] = guest.token
        return guest.id

    def once(self, call, *arguments, done_if):
        """For a write whose repeat is refused with one of those statuses.

        Such a refusal is right only after an attempt with no answer, and says that it got through.
        """
        before = self.unanswered
        try:
            answered(call, *arguments)
        except ApiError as error:
            if error.status not in done_if or self.unanswered == before:
                raise


def answered(call, *arguments, **options):
    """As the play page does, it sends again for as long as the site is away."""
    deadline = time.monotonic() + 2 * PATIENCE_SECONDS
    while True:
        try:
            return call(*arguments, **options)
        except ApiError as error:
            if error.status not in _NO_ANSWER or time.monotonic() > deadline:
                raise
        time.sleep(0.1)
