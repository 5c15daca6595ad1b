"""Lets characters meet and push the rigid bodies of Bullet, the physics engine in Panda3D."""
