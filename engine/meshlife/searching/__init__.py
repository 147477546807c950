"""Hunts and sweeps: many universes, made and measured in a fixed order."""
