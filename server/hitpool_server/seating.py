"""Giving out seats and tokens, and listing the devices that hold them.

A request that carries an `id` is safe to repeat. Only a token's digest is stored, so the token is derived
from that id and the secret that the request came with, and a repeat works out the same one again.
"""

import hmac
from collections.abc import Callable, Sequence
from contextlib import suppress

from hitpool_rules.change import Action, Change
from hitpool_rules.decide import seats
from hitpool_rules.errors import Refusal
from hitpool_rules.permissions import require_seat
from hitpool_rules.state import Actor, Member, State
from hitpool_server.chance import digest, same_secret
from hitpool_server.host import FIRST_LABEL, Host, IssuedToken, require_within_rate_limit
from hitpool_server.protocol import wire
from hitpool_server.protocol.bodies import Device, Join, NewToken, SeatRequest
from hitpool_server.rooms import codec
from hitpool_server.rooms.codec import receipt_key
from hitpool_server.rooms.live import LiveRoom
from hitpool_server.rooms.requests import Write

_SECRET_CHARACTERS = 36


async def join(host: Host, room: LiveRoom, join: Join, address: str) -> IssuedToken:
    secret = _derived_secret(join.invite, f"{room.id} {join.id or host.chance.new_secret()}")
    player = Member(host.chance.new_id(), join.name, "player", (host.token(FIRST_LABEL, secret),))

    def decision(state: State) -> Change:
        require_invite(state, join.invite)
        if not host.joins.take(f"{digest(join.invite)} {address}"):
            advice = "If you have a seat, pick your name. If not, ask the GM for a new invite."
            raise Refusal("limit", f"Too many people have joined this room from your network. {advice}")
        return seats.join(state, player, host.chance)

    return await _issue(room, "join", secret, decision, fingerprint=codec.fingerprint(wire.encode(join.name)))


async def add_token(host: Host, room: LiveRoom, bearer: str, by_host: bool, wanted: NewToken) -> IssuedToken:
    """`bearer` is the asker's token, or with `by_host` the host key."""
    request = f"{room.id} token {wanted.member} {wanted.id or host.chance.new_secret()}"
    secret = _derived_secret(bearer, request)
    token = host.token(wanted.label, secret)

    def decision(state: State) -> Change:
        actor = _as_gm(state, wanted.member) if by_host else room.tokens.authenticate(digest(bearer))
        require_seat(actor)
        require_within_rate_limit(host.commands.take(actor.id))
        # The host key is the last way back in for a GM who has lost every link. So if the member is at the
        # limit of tokens, one is evicted to make room.
        return seats.add_token(state, actor, wanted.member or actor.id, token, host.chance, evict=by_host)

    asker = room.tokens.actors.get(digest(bearer))
    return await _issue(room, "token", secret, decision, sender=asker.id if asker else None)


def _as_gm(state: State, member: str | None) -> Actor:
    if member is None:
        return seats.first_gm(state)
    if member not in state.members or state.members[member].role != "gm":
        raise Refusal("forbidden", "The host key opens only a GM's seat. Use a GM's link for others.")
    return seats.actor_of(state.members[member])


async def request_seat(host: Host, room: LiveRoom, request: SeatRequest, address: str) -> IssuedToken:
    asked = f"{room.id} seat {request.member} {request.id or host.chance.new_secret()}"
    secret = _derived_secret(request.invite, asked)
    token = host.token(request.label, secret)

    def decision(state: State) -> Change:
        require_invite(state, request.invite)
        require_within_rate_limit(host.commands.take(f"{room.id} {address}"))
        return seats.request_seat(state, request.member, token, host.chance)

    return await _issue(room, "token", secret, decision, sender=address)


def require_invite(state: State, invite: str) -> None:
    if not same_secret(invite, state.access.invite):
        raise Refusal(
            "unauthorized", "This invite is wrong, or has been replaced. Ask the GM for the current one."
        )


def _derived_secret(key: str, request: str) -> str:
    return hmac.digest(key.encode(errors="replace"), request.encode(), "sha256").hex()[:_SECRET_CHARACTERS]


class _AlreadyIssued(Refusal):
    """The request was made so long ago that its receipt is gone, and its token is still there."""


async def _issue(
    room: LiveRoom,
    purpose: str,
    secret: str,
    decide: Callable[[State], Change],
    fingerprint: str = "",
    sender: str | None = None,
) -> IssuedToken:
    key = digest(secret)

    def decision(state: State, _: Sequence[Action]) -> Change:
        if key in room.tokens.ids:
            raise _AlreadyIssued("conflict", "That token exists already.")
        return decide(state)

    with suppress(_AlreadyIssued):
        await room.write(Write(decision, receipt_key(purpose, key), fingerprint, sender=sender))
    for member in list(room.views.state.members.values()):
        for token in member.tokens:
            if token.digest == key:
                return IssuedToken(member.id, member.role, secret, token.id)
    raise Refusal("conflict", "That device has been turned down or signed out since. Start again.", "id")


async def sign_out(host: Host, room: LiveRoom, key: str) -> None:
    """Revoke the token whose digest is `key`, or withdraw its request for a seat."""

    def decision(state: State, _: Sequence[Action]) -> Change:
        if key not in room.tokens.ids:
            room.tokens.authenticate(key)  # which refuses a token that is not known
            raise Refusal("forbidden", "Every display shares this link. Ask the GM to replace it.")
        return seats.sign_out(state, room.tokens.ids[key], host.chance)

    await room.write(Write(decision, receipt_key("sign out", key)))


async def devices(host: Host, room: LiveRoom, actor: Actor, key: str) -> list[Device]:
    """Every seat's for a GM, and for anybody else those of their own seat."""
    async with room.reading:
        stored = await host.store.devices(room.id)
    notes = {id: codec.last_seen(note) for id, note in stored.items()} | room.connections.devices.unsaved
    online, listed = set(room.connections.presence.devices), []
    members = list(room.views.state.members.values())
    for member in (member for member in members if actor.role == "gm" or member.id == actor.id):
        for token in (token for token in member.tokens if not token.waiting):
            note = notes.get(token.id)
            listed.append(
                Device(
                    token.id,
                    member.id,
                    token.label,
                    online=token.id in online,
                    current=token.digest == key,
                    kind=note.kind if note else None,
                    last_seen=note.at if note else None,
                )
            )
    return listed
