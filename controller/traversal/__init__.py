"""The modes that take the place of walking and falling: on ledges, on ladders and in water."""
