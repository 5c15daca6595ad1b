"""What a scene may ask for. Each is checked before the memory is spent."""

FILE_BYTES = 10_000_000
TRIANGLES = 5_000_000
SOLIDS = 20_000
SIGNS = 1_000
TEXT_CHARACTERS = 500
WAYPOINTS = 1_000
COORDINATE = 1_000_000.0  # metres from the origin
MIN_SIZE = 0.001  # metres
SPEED = 1_000.0  # metres a second
CROWDS = 16
CROWD_MEMBERS = 1_000  # in all the crowds together
STREAM_POINTS = 100
