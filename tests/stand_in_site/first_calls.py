"""A session that exercises the runtime and the bridge, in place of the real one."""

import base64
import csv
import dataclasses
import fractions
import functools
import html
import itertools
import json
import re
import time
import urllib.parse
import zlib

import numpy as np
import numpy.typing as npt

from meshlife.base.errors import MeshlifeError

IMPORTED = base64, csv, dataclasses, fractions, functools, html, itertools, json, re, time, urllib, zlib, npt


class FirstCalls:
    def __init__(self):
        self.events = []

    def evaluate(self, source, setup=""):
        names = dict(globals())
        exec(setup, names)
        return eval(source, names)

    def echo(self, **arguments):
        return arguments

    def note(self, text):
        self.events.append(text)
        return self.events

    def count(self, to):
        frame = np.zeros(2, np.int32)
        for number in range(to):
            frame[:] = number
            yield {"frame": frame}
            yield None
        return "counted"

    def spin(self):
        try:
            yield "spinning"
            while True:
                yield None
        finally:
            self.events.append("closed")

    def refuse(self):
        raise MeshlifeError("n is “7”, but must be at least 64.")
