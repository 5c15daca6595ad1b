"""Runs audits and measures limits in other processes, so that the frame never waits for them."""

import multiprocessing
import os
import signal
from functools import cached_property
from multiprocessing.pool import AsyncResult, Pool
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ...controller import Settings, warm_up
from ...scenes import Scene
from ...scenes.reach.audit import audit_scene
from ...scenes.reach.comparing import Comparison, compare
from ...scenes.reach.findings import Audit, Paint
from ...scenes.reach.limits import Limits, measure_limits

_SECONDS = 600.0  # The tab has a button to stop it sooner.
_NICENESS = 10
_CONTEXT = multiprocessing.get_context("spawn")  # A fork would share the window.
_shared: dict[str, Any] = {}  # In a worker: the progress and the request to stop.


class AuditOutcome(NamedTuple):
    scene: Scene
    settings: Settings
    audit: Audit
    comparison: Comparison | None  # With the audit before, if that was of the same file.
    folder: TemporaryDirectory[str]  # The recordings last for as long as this does.


class Auditor:
    def __init__(self) -> None:
        self.outcome: AuditOutcome | None = None
        self.error = ""
        self._job: tuple[AsyncResult[Any], Scene, Settings, TemporaryDirectory[str]] | None = None
        self._measuring: tuple[AsyncResult[Limits], Settings] | None = None
        self._measured: tuple[Limits | None, Settings | None] = None, None

    @property
    def progress(self) -> float | None:
        """None unless an audit is running."""
        return None if self._job is None else self._progress.value

    def start(self, scene: Scene, settings: Settings) -> None:
        last, folder = self.outcome, TemporaryDirectory(prefix="surefoot-audit-")
        is_same_file = last is not None and last.scene.source.path == scene.source.path
        before = last.audit.paint if last and is_same_file else None
        self._progress.value, self._stop.value, self.error = 0.0, False, ""
        result = self._pool.apply_async(_audit, (scene, settings, folder.name, before))
        self._job = result, scene, settings, folder

    def stop(self) -> None:
        """It still reports what it has."""
        self._stop.value = True

    def poll(self) -> None:
        if self._job is not None and self._job[0].ready():
            (result, scene, settings, folder), self._job = self._job, None
            try:
                audit, comparison = result.get()
            except (ValueError, MemoryError) as error:
                self.error = str(error) or "The audit ran out of memory."
            else:
                self.outcome = AuditOutcome(scene, settings, audit, comparison, folder)

    def limits_for(self, settings: Settings) -> tuple[Limits | None, bool]:
        """The last that were measured, and whether they are for these settings. Ask every frame."""
        if self._measuring is not None and self._measuring[0].ready():
            self._measured, self._measuring = (self._measuring[0].get(), self._measuring[1]), None
        limits, measured_with = self._measured
        if settings != measured_with and self._measuring is None:
            self._measuring = self._pool.apply_async(_measure, (settings,)), settings
        return limits, settings == measured_with

    @cached_property
    def _progress(self) -> Any:
        return _CONTEXT.RawValue("d", 0.0)

    @cached_property
    def _stop(self) -> Any:
        return _CONTEXT.RawValue("b", False)

    @cached_property
    def _pool(self) -> Pool:
        """One worker for each job. They end with the playground."""
        return _CONTEXT.Pool(2, _begin_work, (self._progress, self._stop))


def _begin_work(progress: Any, stop: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the playground to answer.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    _shared.update(progress=progress, stop=stop)


def _measure(settings: Settings) -> Limits:
    warm_up()
    return measure_limits(settings)


def _audit(
    scene: Scene, settings: Settings, folder: str, before: Paint | None
) -> tuple[Audit, Comparison | None]:
    audit = audit_scene(
        scene, settings, seconds=_SECONDS, out=folder, stop=lambda: _shared["stop"].value,
        progress=lambda share: setattr(_shared["progress"], "value", share),
    )  # fmt: skip
    return audit, before and compare(before, audit.paint)
