"""Turns a tick's path into `entered` and `exited` events.

The tick only finds out that something has changed, which is rare, and returns at once. Python then
asks what it was, while the path is still in the thread's scratch space.
"""

from ..world import Body, World
from ..world.collision.passage import Path, Visit, VisitRow, Waypoint, list_visits
from ..world.collision.tables import Geometry
from ..world.jit.compiling import entry
from ..world.jit.records import Table
from ..world.world import body_in, store_of
from .data.mover import CharacterTables
from .data.results import Event, EventKind
from .data.roster import this_thread
from .data.whereabouts import Whereabouts


def after_crossing(
    world: World, characters: CharacterTables, index: int, before: Whereabouts
) -> Whereabouts:
    """The events are in the order of the path, and the triggers in the order of entering."""
    store, found = store_of(world), _visits(world, characters, index)
    found.sort(key=lambda visit: store.rank(visit.body))
    visits = {body: visit for visit in found if (body := body_in(world, visit.body, store.edits))}
    was_inside = dict.fromkeys(before.inside)
    # What was left with no move, as by a teleport or a removal, comes before all else.
    changes = [(-2.0, EventKind.EXITED, body) for body in was_inside if body not in visits]
    for body, visit in visits.items():
        if body not in was_inside:
            changes.append((visit.first_place, EventKind.ENTERED, body))
        if not visit.is_inside:
            changes.append((visit.last_place, EventKind.EXITED, body))
    changes.sort(key=lambda change: change[0])
    met: list[Body] = [*was_inside, *(body for _, _, body in changes if body not in was_inside)]
    inside = (body for body in met if body in visits and visits[body].is_inside)
    return Whereabouts.of(inside, (Event(kind, body=body) for _, kind, body in changes))


def _visits(world: World, characters: CharacterTables, index: int) -> list[Visit]:
    arguments = store_of(world).geometry, characters, index, this_thread.scratch.waypoints
    count = _list_visits.run(*arguments, this_thread.visits)
    if count > len(this_thread.visits):
        this_thread.visits = Table.of(VisitRow, 2 * count)
        _list_visits.run(*arguments, this_thread.visits)
    return [this_thread.visits[each].visit for each in range(count)]


@entry
def _list_visits(
    world: Geometry,
    characters: CharacterTables,
    index: int,
    waypoints: Table[Waypoint],
    found: Table[VisitRow],
) -> int:
    result = characters.rows[index].result
    if not result.passage.is_followed:
        return 0
    return list_visits(world, Path(result.passage, waypoints), result.filter, found)
