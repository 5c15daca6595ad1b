"""Each obstacle of the built-in scenes does what its sign says, with default settings."""

import math

import pytest
from scene_player import DT, EAST, NORTH, SOUTH, WEST, Player

from surefoot.world import Vec3

RADIUS, SKIN = 0.3, 0.01


def near(value, within=0.02):
    return pytest.approx(value, abs=within)


def facing(scene, name, distance=1.0, **settings):
    """A player on the floor, south of the named solid's southern end."""
    player = Player(scene, **settings)
    solid, body = next(part for part in player.running.parts if part.solid.name == name)
    south = solid.rest.apply(body.triangles)[..., 2].min()
    player.place((solid.rest.position.x, 0, south - distance))
    return player


def rides(player, name, seconds):
    """Stands still on a body. Returns how far the ride went."""
    start = player.feet
    for _ in range(round(seconds / DT)):
        player.tick()
        assert player.standing_on == name
    return max(math.dist(start, position) for position in player.trail)


class TestPlayground:
    @pytest.mark.parametrize("name", ["stairs", "ramp 20", "ramp 40"])
    def test_walks_up_to_the_terrace(self, name):
        player = facing("playground", name)
        assert player.until(lambda: player.standing_on == "terrace", move=NORTH)

    def test_the_steep_ramp_is_refused(self):
        player = facing("playground", "ramp 60")
        player.hold(2, move=NORTH)
        assert player.peak < 0.03

    def test_the_ledge_is_mantled(self):
        player = facing("playground", "ledge")
        player.leap(NORTH)
        assert "mantle_finished" in player.events
        assert player.feet.y == near(2.4)

    def test_the_blocks_lead_up(self):
        player = facing("playground", "block 1")
        assert player.go(6.9, 1.2)
        assert player.standing_on == "block 1"
        for name in ("block 2", "block 3", "block 4"):
            middle = player.body(name).position
            assert player.go(middle.x, middle.z, jump=True)
            player.until(lambda: player.hero.grounded)
            player.hold(0.2)
            assert player.standing_on == name

    def test_lift_and_shuttle_reach_the_golden_cube(self):
        player = Player("playground", at=(-8, 2.4, 15.5))
        assert player.until(lambda: player.feet.y > 6.99)
        assert player.go(-6.6, 19)
        shuttle = player.body("shuttle")
        assert player.until(lambda: shuttle.position.x > 0)
        assert player.until(lambda: shuttle.position.x < -4.47)
        assert player.go(-4.5, 19)
        assert player.until(lambda: shuttle.position.x > 4.47)
        assert player.go(7.5, 19)
        assert player.standing_on == "east tower"

    def test_the_jump_pad_reaches_the_tower(self):
        player = Player("playground", at=(8, 2.4, 10))
        assert player.until(lambda: player.standing_on == "east tower", move=NORTH)

    def test_the_tunnel_needs_a_crouch(self):
        player = facing("playground", "tunnel")
        assert not player.until(lambda: player.feet.z > 1, within=2, move=NORTH)
        assert player.until(lambda: player.feet.z > 1, move=NORTH, crouch=True)


class TestRamps:
    @pytest.mark.parametrize("angle", [10, 20, 30, 40, 49, 51, 60, 70])
    def test_only_slopes_under_the_limit_are_climbed(self, angle):
        player = facing("ramps", f"ramp {angle}")
        climbed = player.until(lambda: player.standing_on == "deck", within=4, move=NORTH)
        assert climbed == (angle < 50)

    def test_raising_max_slope_opens_a_steep_one(self):
        player = facing("ramps", "ramp 60", max_slope=65)
        assert player.until(lambda: player.standing_on == "deck", move=NORTH)

    @pytest.mark.parametrize("angle", [20, 40])
    def test_a_sprint_over_a_crest_stays_grounded(self, angle):
        player = facing("ramps", f"crest {angle}", distance=2)
        assert player.until(lambda: player.feet.z > 5, move=NORTH, sprint=True)
        assert player.always_grounded
        assert player.peak > 1.4

    def test_the_terrain_is_grounded_all_the_way(self):
        player = Player("ramps", at=(-27, 0, 19))
        assert player.until(lambda: player.feet.x > 11, move=EAST, sprint=True)
        assert player.always_grounded
        assert player.peak == near(3, 0.05)

    def test_the_crease_of_the_v_can_be_walked_and_jumped_from(self):
        player = Player("ramps", at=(16.8, 2, -2))
        player.hold(1.5)
        # A sphere in a V of 60° faces has its centre two radii over the crease.
        assert player.feet.y == near(RADIUS + 2 * SKIN)
        assert player.go(16.5, 2)
        player.leap((0, 0))
        assert player.events.count("jumped") == 1

    def test_the_pit_can_be_jumped_out_of(self):
        player = Player("ramps", at=(22.6, 2.2, 13))
        player.hold(1.5)
        assert player.standing_on == "pit"
        player.leap(NORTH)
        assert player.feet.y == near(2)

    def test_the_trunk_gives_no_height(self):
        player = Player("ramps", at=(7.5, 0, -8))
        player.hold(2, move=EAST)
        assert player.feet.x < 11
        assert player.peak < 0.03

    def test_the_dome_needs_a_hop(self):
        player = Player("ramps", at=(-7, 0, -11))
        player.hold(0.6, move=WEST)
        assert player.peak < 0.03
        player.leap(WEST)
        assert player.standing_on == "dome"


class TestStairs:
    @pytest.mark.parametrize(
        ("name", "climbs"),
        [
            *((f"riser {rise}", rise < 0.4) for rise in (0.1, 0.2, 0.3, 0.39, 0.41, 0.6)),
            ("open", True),
            ("shallow", False),
        ],
    )
    def test_flights(self, name, climbs):
        player = facing("stairs", name)
        player.until(lambda: player.feet.z > 8, within=3, move=NORTH)
        assert player.peak > 1.9 if climbs else player.peak < 0.03

    def test_the_spiral_leads_to_its_top(self):
        player = Player("stairs", at=(17, 0, 0))
        for degrees in range(0, 390, 15):
            angle = math.radians(degrees)
            assert player.go(18 + 2 * math.sin(angle), 2 - 2 * math.cos(angle), within=2)
        assert player.standing_on == "spiral top"
        assert player.always_grounded

    def test_the_step_under_the_lintel_passes(self):
        player = facing("stairs", "lintel step")
        assert player.until(lambda: player.feet.z > 2, move=NORTH)
        assert player.standing_on == "lintel step"

    def test_the_rails_are_walked_over(self):
        player = Player("stairs", at=(-8.5, 0, -8))
        assert player.until(lambda: player.feet.x < -14, within=2, move=WEST)


class TestWalls:
    @pytest.mark.parametrize(("angle", "x"), [(20, -11), (60, -6.5), (120, -0.5)])
    def test_corners_hold_still(self, angle, x):
        player = Player("walls", at=(x + 0.1, 0, 1))
        player.hold(2, move=NORTH)
        from_apex = (RADIUS + SKIN) / math.sin(math.radians(angle / 2))
        assert player.feet.z == near(6 - from_apex, 0.06)
        assert math.dist(*player.trail[-2:]) < 1e-4

    @pytest.mark.parametrize(("x", "fits"), [(4.675, False), (6.3, True)])
    def test_gaps(self, x, fits):
        player = Player("walls", at=(x, 0, 3))
        assert player.until(lambda: player.feet.z > 7, within=2, move=NORTH) == fits

    def test_nothing_catches_on_the_seams(self):
        player = Player("walls", at=(-14.4, 0, -10))
        player.hold(0.7, move=(-0.6, 0.8))
        start = player.feet.z
        player.hold(1.5, move=(-0.6, 0.8))
        assert (player.feet.z - start) / 1.5 == pytest.approx(5 * 0.8, rel=0.02)

    def test_the_low_ceiling_ends_a_jump(self):
        player = Player("walls", at=(10.5, 0, 5))
        player.leap((0, 0))
        assert "bumped_head" in player.events
        assert player.peak == near(2.2 - 1.8, 0.03)

    def test_the_sloping_ceiling_stops_a_walk(self):
        player = Player("walls", at=(14.5, 0, 2))
        player.hold(2, move=NORTH)
        assert 3 < player.feet.z < 3 + 6 * (2.6 - 1.8) / 2.6
        assert player.always_grounded

    def test_there_is_no_standing_up_in_the_tunnel(self):
        player = Player("walls", at=(8, 0, -6))
        assert player.go(12, -6, crouch=True)
        player.hold(0.5)
        assert player.hero.crouched
        assert player.go(16, -6)
        assert not player.hero.crouched

    @pytest.mark.parametrize(("check", "climbs"), [("probe", False), ("contact", True)])
    def test_the_tall_wall_shows_the_bug(self, check, climbs):
        player = Player("walls", at=(20.5, 0, 2), ground_check=check)
        for _ in range(20):
            player.hold(0.15, move=EAST, jump=True)
            player.hold(0.1, move=EAST)
        assert player.peak > 11.9 if climbs else player.peak < 1.25

    @pytest.mark.parametrize(("pace", "z"), [("walk", 13), ("sprint", 19)])
    def test_the_gaps_need_coyote_time(self, pace, z):
        def takeoffs_that_arrive(coyote_time):
            player = Player("walls", coyote_time=coyote_time)
            intent = {"move": EAST, "sprint": pace == "sprint"}
            arrivals = 0
            for centimetres in range(-40, 140, 4):
                takeoff = -4 + centimetres / 100
                player.place((takeoff - 4, 4, z))
                player.until(lambda: player.feet.x >= takeoff, **intent)  # noqa: B023
                player.leap(**intent)
                arrivals += player.standing_on == f"{pace} landing"
            return arrivals

        assert takeoffs_that_arrive(0.0) == 0
        assert takeoffs_that_arrive(0.1) >= 5


class TestPlatforms:
    @pytest.mark.parametrize(("name", "x"), [("slow lift", -8.3), ("fast lift", -3.7)])
    def test_lifts_reach_the_deck(self, name, x):
        player = Player("platforms", at=(x, 0.2, 6.5))
        assert rides(player, name, 12) == near(4.8)

    @pytest.mark.parametrize(
        ("name", "at", "distance"),
        [
            ("shuttle", (0, 5, 10), 7.96),
            ("spline ride", (-6, 5, 13.5), None),
            ("ferry top", (-24, 1.9, 12.6), 10),
            ("turntable", (1, 0.3, 1), 4),
        ],
    )
    def test_rides(self, name, at, distance):
        player = Player("platforms", at=at)
        travelled = rides(player, name, 14)
        assert travelled > 17.5 if distance is None else travelled == near(distance)

    def test_a_jump_on_the_shuttle_lands_where_it_left(self):
        player = Player("platforms", at=(0, 5, 10))
        shuttle = player.body("shuttle")
        player.until(lambda: shuttle.position.x > 2.5)
        before = player.feet - shuttle.position
        player.leap((0, 0))
        assert math.dist(player.feet - shuttle.position, before) < 0.3

    def test_the_turntable_turns_its_rider(self):
        player = Player("platforms", at=(1, 0.3, 1))
        player.tick()
        assert player.hero.turn == pytest.approx(60 * DT)

    def test_standing_still_on_the_tilting_deck(self):
        player = Player("platforms", at=(-8, 1, -2.5))
        assert rides(player, "tilting deck", 12) < 0.15

    @pytest.mark.parametrize(("x", "speed"), [(12, 3), (14.2, -6)])
    def test_conveyors(self, x, speed):
        player = Player("platforms", at=(x, 0.2, -6))
        player.hold(0.15)
        start = player.feet.z
        player.hold(0.25)
        assert (player.feet.z - start) / 0.25 == near(speed)

    def test_the_jump_pad_reaches_the_deck(self):
        player = Player("platforms", at=(11.5, 0, 2))
        assert player.until(lambda: player.hero.velocity.y > 10, move=NORTH)
        takeoff = player.feet.y
        assert player.until(lambda: player.standing_on == "far deck", move=NORTH)
        assert player.peak - takeoff == near(16**2 / (2 * 20))

    def test_the_pusher_pushes(self):
        player = Player("platforms", at=(-17, 0, -10))
        player.hold(3.5)
        assert player.feet.x > -14 + 0.15 + RADIUS - 0.001
        assert not player.mishaps

    def test_the_revolving_door_sweeps(self):
        player = Player("platforms", at=(-17, 0, 2))
        player.hold(4)
        assert math.dist(player.feet, (-17, 0, 2)) > 1
        assert not player.mishaps

    def test_the_crusher_respawns(self):
        player = Player("platforms", at=(20, 0, 4))
        assert player.until(lambda: player.mishaps)
        assert player.mishaps == ["crushed"]
        assert player.feet == player.running.scene.spawn

    def test_the_ferry_stairs_are_climbed_under_way(self):
        player = Player("platforms", at=(-24, 0.3, 7.5))
        player.hold(3.5)
        assert player.until(lambda: player.standing_on == "ferry top", within=1.5, move=NORTH)
        assert player.always_grounded


class TestLedges:
    @pytest.mark.parametrize(
        ("name", "outcome"),
        [
            ("height 1", "jump"),
            ("height 1.6", "mantle"),
            ("height 2.3", "mantle"),
            ("height 3", "mantle"),
            ("height 3.2", "refused"),
            ("top 4", "mantle"),
            ("top 15", "refused"),
            ("no headroom", "refused"),
            ("shallow shelf", "refused"),
        ],
    )
    def test_ledges(self, name, outcome):
        player = facing("ledges", name, distance=0.6)
        player.leap(NORTH)
        assert ("mantle_started" in player.events) == (outcome == "mantle")
        assert player.standing_on == ("floor" if outcome == "refused" else name)

    @pytest.mark.parametrize("angle", [20, 45])
    def test_the_faces_of_turned_boxes(self, angle):
        player = Player("ledges")
        inward = Vec3(-math.cos(math.radians(angle)), 0, math.sin(math.radians(angle)))
        start = player.body(f"turned {angle}").position - inward * 2
        player.place((start.x, 0, start.z))
        player.leap((inward.x, inward.z))
        assert player.standing_on == f"turned {angle}"

    def test_the_moving_ledge(self):
        player = Player("ledges", at=(10, 0, -6))
        player.until(lambda: player.body("moving ledge").position.z > -7)
        player.hold(0.2, jump=True)
        player.until(lambda: player.hero.grounded, move=EAST, jump=True)
        assert "mantle_finished" in player.events
        assert player.standing_on == "moving ledge"

    def run_the_course(self, player, early):
        player.place((-22, 3.5, 16))
        for edge in (-18, -9, 0, 9):
            player.until(lambda: player.feet.x > edge - early, move=EAST, sprint=True)  # noqa: B023
            player.leap(EAST, sprint=True)
        player.hold(0.2, move=EAST)
        return player.running.stopwatch.last

    def test_a_clean_run_beats_one_with_mantles(self):
        player = Player("ledges")
        clean = self.run_the_course(player, early=0.2)
        sloppy = self.run_the_course(player, early=1.5)
        assert (clean.mantles, sloppy.mantles) == (0, 4)
        assert clean.seconds == near(32 / 8, 0.15)
        # A mantle takes 0.6 s over a capsule's width, which a sprint crosses at 8 m/s.
        assert sloppy.seconds > clean.seconds + 4 * (0.6 - (2 * RADIUS + SKIN) / 8)
        assert player.running.stopwatch.best == clean

    def test_falling_off_loses_the_run(self):
        player = Player("ledges", at=(-22, 3.5, 16))
        assert player.until(lambda: player.running.stopwatch.current, move=SOUTH)
        assert player.until(lambda: player.standing_on == "floor", move=SOUTH)
        assert player.running.stopwatch.current is None
        assert player.running.stopwatch.last is None
