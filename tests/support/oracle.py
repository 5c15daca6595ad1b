"""Slow, plain geometry that shares no code or method with the kernels, to check them against."""

import numpy as np
from scipy.optimize import lsq_linear, nnls
from scipy.spatial.transform import Rotation


def world_triangles(body):
    turn = Rotation.from_quat(body.rotation)
    return (turn.apply(body.triangles.reshape(-1, 3)) + np.array(body.position)).reshape(-1, 3, 3)


def hull_distance(points):
    """From the origin to the convex hull of some points, as a least-squares problem."""
    points = np.asarray(points, float)
    scale = np.abs(points).max() or 1.0
    # With weights w >= 0, minimising |Pw|² + (sum(w) - 1)² finds the hull's nearest direction.
    system, goal = np.vstack((points.T / scale, np.ones(len(points)))), np.array((0, 0, 0, 1.0))
    weights, _ = nnls(system, goal)
    if (system.T @ (system @ weights - goal)).min() < -1e-10:  # nnls can stop short at exact ties.
        weights = lsq_linear(system, goal, (0, np.inf), method="bvls", tol=1e-14).x
    return np.linalg.norm(points.T @ weights / weights.sum())


def swept_distance(triangle, a, b, motion=(0, 0, 0)):
    """How near the segment comes to the triangle while it moves by `motion`."""
    a, b = np.asarray(a, float), np.asarray(b, float)
    ends = np.array((a, b, a + motion, b + motion))
    return hull_distance((ends[:, None] - triangle[None]).reshape(-1, 3))


def nearest(triangles, a, b, motion=(0, 0, 0), within=np.inf):
    """The least `swept_distance` over triangles. Those further off than `within` may be skipped."""
    ends = np.array((a, b, np.add(a, motion), np.add(b, motion)))
    near = (triangles.min(axis=1) <= ends.max(axis=0) + within).all(axis=1)
    near &= (triangles.max(axis=1) >= ends.min(axis=0) - within).all(axis=1)
    return min((swept_distance(each, a, b, motion) for each in triangles[near]), default=within)


def overlap_of(hero, triangles):
    """How deep the character's capsule is in some triangles."""
    feet, up = np.array(hero.position), np.array(hero.up)
    a, b = feet + up * hero.radius, feet + up * (hero.height - hero.radius)
    return hero.radius - nearest(triangles, a, b, within=hero.radius)
