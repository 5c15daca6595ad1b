"""Stands in for Panda3D's InputDeviceManager and InputDevice, which Python cannot make."""

from types import SimpleNamespace

from panda3d.core import InputDevice


class FakePad:
    name = "Test pad"

    def __init__(self, *buttons, **axes):
        self.buttons, self.axes = set(buttons), axes

    def poll(self):
        pass

    def getButtonEvents(self):
        return []

    def findButton(self, button):
        return SimpleNamespace(pressed=button.name in self.buttons)

    def findAxis(self, axis):
        tilts = {getattr(InputDevice.Axis, name): tilt for name, tilt in self.axes.items()}
        return SimpleNamespace(value=tilts.get(axis, 0.0))


class FakeDevices:
    def __init__(self, *pads):
        self.pads = list(pads)

    def getDevices(self, _kind):
        return self.pads
