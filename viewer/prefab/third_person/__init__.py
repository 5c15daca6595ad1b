"""The third-person controller: its input, its camera, and the figure or model that it shows."""
