"""Tilings of the plane in whole-number coordinates: periodic ones as tori, and aperiodic ones as discs."""
