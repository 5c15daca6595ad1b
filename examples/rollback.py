"""A server and a predicting client, as two processes with a slow and lossy link between them.

The client moves at once on its own input. The server runs behind it, guesses any input that comes
too late, and now and then blows the character sideways, which the client cannot foresee. When the
server's state for a past tick differs from the client's, the client restores it and replays.
"""

import argparse
import math
import multiprocessing
import random
import sys

from surefoot.controller import Character, Intent, warm_up
from surefoot.world import World, rotation_from_degrees

DT = 1 / 60
PLAYED_TICKS = 600
GUST_EVERY = 130  # Ticks.
JITTER = 2  # The most ticks that a message takes beyond the usual delay.


class Game:
    """What both sides simulate. Its bodies have names, so each may build them in its own order."""

    def __init__(self, order):
        self.world = World()
        boxes = {"floor": ((0, -0.5, 0), (60, 1, 60)), "deck": ((0, 1, 0), (12, 0.4, 12))}
        for name in order:
            self.world.add_box(*boxes[name], name=name, moving=name == "deck")
        self.hero = Character(self.world, position=(0, 1.2, 0))

    def tick(self, number, buttons):
        time = (number + 1) * DT
        place = 4 * math.sin(time), 1.5 - math.cos(time) / 2, 0
        self.world.body("deck").move_to(place, rotation_from_degrees(y=20 * time))
        self.world.step(DT)
        x, z, jump = buttons
        self.hero.step(Intent(move=(x, z), jump=jump), DT)

    def save(self):
        return self.world.snapshot().to_bytes(), self.hero.snapshot().to_bytes()

    def load(self, state):
        self.world.restore(state[0])  # The world comes first.
        self.hero.restore(state[1])


class Link:
    """One end of the network. It delays, reorders and loses what it sends."""

    def __init__(self, pipe, options, seed):
        self.pipe, self.options, self.chance = pipe, options, random.Random(seed)
        self.under_way = []

    def send(self, now, message):
        if self.chance.random() >= self.options.loss:
            delay = self.options.delay + self.chance.randint(0, JITTER)
            self.under_way.append((now + delay, message))
        # Something goes through the pipe on every tick, which keeps the two clocks in step.
        self.pipe.send([message for due, message in self.under_way if due <= now])
        self.under_way = [(due, message) for due, message in self.under_way if due > now]

    def receive(self):
        return self.pipe.recv()


def serve(pipe, options):
    game, link = Game(["floor", "deck"]), Link(pipe, options, f"server {options.seed}")
    inputs, buttons, done, now = {}, (0, 0, False), 0, 0
    while (messages := link.receive()) is not None:
        for message in messages:
            inputs.update(message)
        if now >= options.delay + JITTER and done < PLAYED_TICKS:
            buttons = inputs.get(done, buttons)  # If it is late, the keys are taken to be held.
            if done % GUST_EVERY == GUST_EVERY - 1:
                game.hero.add_impulse((1, 3, 0))
            game.tick(done, buttons)
            done += 1
        link.send(now, (done, game.save()))
        now += 1
    pipe.send((game.hero.position, game.save()))


def player(tick):
    """Stands for the keyboard: it walks in a circle and hops."""
    return math.cos(tick / 12) / 2, math.sin(tick / 12) / 2, tick % 90 > 75


def predict(pipe, options):
    game, link = Game(["deck", "floor"]), Link(pipe, options, f"client {options.seed}")
    inputs, predicted = {}, {}  # By tick, for the ticks that the server has not confirmed.
    played = confirmed = now = hits = rollbacks = replayed = 0
    while confirmed < PLAYED_TICKS:
        if played < PLAYED_TICKS:
            inputs[played] = player(played)
            game.tick(played, inputs[played])
            predicted[played] = game.save()
            played += 1
        link.send(now, dict(inputs))  # All of them, so that one lost message loses nothing.
        for done, state in link.receive():
            if done <= confirmed:
                continue
            if state == predicted[done - 1]:
                hits += 1
            else:
                game.load(state)
                for tick in range(done, played):
                    game.tick(tick, inputs[tick])
                    predicted[tick] = game.save()
                rollbacks, replayed = rollbacks + 1, replayed + played - done
            for tick in range(confirmed, done):
                del inputs[tick], predicted[tick]
            confirmed = done
        now += 1
    print(f"The client had predicted {hits} of the server's states to the bit.")
    print(f"It rolled back {rollbacks} times, and replayed {replayed} ticks.")
    return game


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--delay", type=int, default=5, help="ticks each way, from 0 to 120")
    parser.add_argument("--loss", type=float, default=0.1, help="the share lost, from 0 to 0.9")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if not (0 <= options.delay <= 120 and 0 <= options.loss <= 0.9):
        parser.error("--delay must be from 0 to 120, and --loss from 0 to 0.9")

    warm_up()  # Before the server starts, so that only one of the two compiles.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    server = context.Process(target=serve, args=(theirs, options), daemon=True)
    server.start()
    theirs.close()  # Now either side gets an error, and stops, if the other one dies.
    game = predict(ours, options)
    ours.send(None)
    position, state = ours.recv()
    server.join()

    ground = game.hero.ground
    print(f"Server: {tuple(position)}\nClient: {tuple(game.hero.position)}")
    print(f"The character is {f'on the {ground.body.name}' if ground else 'in the air'}.")
    if state != game.save():
        sys.exit("They disagree.")
    print("They agree to the bit.")


if __name__ == "__main__":
    main()
