"""The movement modes (walk, air and mantle), and the moves that they are made of."""
