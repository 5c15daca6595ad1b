"""The parts that the interface is built from: messages, widgets and the Dear ImGui host."""
