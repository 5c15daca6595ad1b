"""One world, one clock and one tick for all of a game's characters."""

from typing import Any, ClassVar

from direct.task.TaskManagerGlobal import taskMgr
from ursina import application, time

from ....controller import Character
from ....controller.crowd.open_crowd import set_solid
from ....world import Body
from ...entities.audience import PlayerFilter
from ...entities.scene_bodies import SceneBodies
from ...player.clock import MAX_FRAME_TIME, TickClock
from .entity_crowd import EntityCrowd
from .member import Member

_TASK_NAME = "step Surefoot's characters"
_TASK_SORT = 25  # After Ursina's updates and Panda3D's intervals, and before the drawing.


class Player(PlayerFilter):
    """A first-person player. It steps by itself, in each frame in which it is updated."""

    is_solid = is_due = False
    passed: frozenset[Body] = frozenset()  # The characters in its `ignore_list`.


class Simulation:
    """It starts with its first user and ends with its last, and then leaves nothing behind.

    Games expect a first-person player to have moved when its `update` returns, so that runs the
    frame. If there is none, a task does.
    """

    _shared: ClassVar["Simulation | None"] = None

    def __init__(self) -> None:
        self.bodies, self.clock = SceneBodies(), TickClock()
        self.crowd = EntityCrowd(self.bodies)
        self.bodies.audience.nearest_other = self.crowd.nearest
        self._players: list[Player] = []
        self._is_kept = self._has_run = False
        taskMgr.add(self._finish_frame, _TASK_NAME, sort=_TASK_SORT)

    @classmethod
    def shared(cls) -> "Simulation":
        cls._shared = cls._shared or cls()
        return cls._shared

    def add_player(self, player: Player) -> None:
        self._players.append(player)
        self.bodies.audience.add(player)
        set_solid(player.character, False)
        self._count_users()

    def remove_player(self, player: Player) -> None:
        self._players.remove(player)
        self.bodies.audience.remove(player)
        set_solid(player.character, False)
        self._count_users()

    def add_member(self, member: Member) -> None:
        self.crowd.add(member)
        self._count_users()

    def remove_member(self, member: Member) -> None:
        self.crowd.remove(member)
        self._count_users()

    def keep(self, on: bool) -> None:
        """Have it run even with no character."""
        self._is_kept = on
        self._count_users()

    def choose_colliders(self, player: Player) -> None:
        entity: Any = player.entity
        self.bodies.audience.choose(player, entity.traverse_target, entity.ignore_list)

    def character_of(self, entity: Any) -> Character | None:
        if member := self.crowd.members.get(id(entity)):
            return member.character
        return next((each.character for each in self._players if each.entity is entity), None)

    def update_player(self, player: Player) -> None:
        """The last of the players to be updated runs the frame."""
        was_due, player.is_due = player.is_due, True
        if was_due or all(each.is_due or not each.entity.enabled for each in self._players):
            self._run_frame()

    def _count_users(self) -> None:
        has_others = self._is_kept or bool(self.crowd.members)
        self.bodies.audience.set_others(has_others)
        if has_others or self._players:
            self._update_solidity()
            return
        Simulation._shared = None
        taskMgr.remove(_TASK_NAME)
        self.bodies.clear()

    def _finish_frame(self, task: Any) -> int:
        if not self._has_run and (not application.paused or self._runs_while_paused()):
            self._run_frame()
        self._has_run = False
        return task.cont

    def _runs_while_paused(self) -> bool:
        return any(player.is_due for player in self._players) or self.crowd.runs_while_paused()

    def _run_frame(self) -> None:
        frame_time: float = time.dt  # pyright: ignore[reportAttributeAccessIssue]
        crowd, due = self.crowd, [player for player in self._players if player.is_due]
        self._has_run = True
        for player in due:
            player.is_due = False
            self.choose_colliders(player)
        elapsed = min(max(frame_time, 0.0), MAX_FRAME_TIME)
        self.bodies.follow(elapsed)
        crowd.begin_frame()
        self._update_solidity()
        # A callback may destroy a player at any time, and an Entity is false from then on.
        players: list[Any] = [player.entity for player in due]
        for player in players:
            player._begin_frame(frame_time)
        for _ in range(self.clock.advance(frame_time)):
            self._tick(players, self.clock.dt)
        for player in filter(None, players):
            player._end_frame(frame_time)
        crowd.draw(elapsed, self.clock.blend)
        self.bodies.act_on_loose(elapsed)

    def _tick(self, players: list[Any], dt: float) -> None:
        plans = [(player, player._plan_tick(dt)) for player in filter(None, players)]
        self.crowd.plan_tick(dt)
        self.bodies.step(dt)
        for player, intent in plans:
            if player:
                player._step(intent, dt)
        self.crowd.step(dt)
        if self.bodies.rigid.loose:
            pushers = [player._driver.character for player in filter(None, players)]
            self.bodies.forces.add_tick(pushers + self.crowd.pushers(), dt)
        for player in filter(None, players):
            player._finish_tick(dt)
        self.crowd.finish_tick(dt)

    def _update_solidity(self) -> None:
        """A player has a body only while there is a CharacterEntity to bump into it."""
        members = self.crowd.members
        for player in self._players:
            character, is_solid = player.character, bool(members) and not player.entity.isStashed()
            if is_solid != player.is_solid:
                player.is_solid = is_solid
                set_solid(character, is_solid)
            if members or player.passed:
                bodies = (members[key].character.body for key in player.ignored if key in members)
                was_passed, player.passed = player.passed, frozenset(filter(None, bodies))
                for body in player.passed ^ was_passed:
                    character.ignore(body, body in player.passed)
