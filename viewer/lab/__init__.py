"""The movement lab's eyes: the debug view, the plots, the third-person figure and the lessons."""
