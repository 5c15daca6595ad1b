"""Drives a FirstPerson through one frame, with no playground round it."""


def advance(player, frame_time, tick):
    player.turn_with_keys(frame_time)
    for _ in range(player.clock.advance(frame_time)):
        tick(player.keys.take_intent(player.look.yaw), player.clock.dt)
        player.follow_tick(player.clock.dt)
