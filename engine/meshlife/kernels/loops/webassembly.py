"""Prints a loop as a WebAssembly module, which works on Pyodide's own memory, where numpy's arrays lie.

The worker offers `wasm_host.instantiate(bytes, slot)`, which puts the module's function in a table and returns it.
The numbers here are from the binary format in the WebAssembly 2.0 specification.
"""

from importlib import import_module
from itertools import count

from meshlife.kernels.loops.code import Code, Operand, Value

VECTOR_SIZE = 16  # bytes

_I32, _I64, _V128 = b"\x7f", b"\x7e", b"\x7b"
_GET, _SET, _END, _SELECT, _RETURN = b"\x20", b"\x21", b"\x0b", b"\x1b", b"\x0f"
_IF, _LOOP, _REPEAT = b"\x04\x40", b"\x03\x40", b"\x0c\x01"
_NARROW, _WIDEN, _BELOW, _ADD_ADDRESSES, _CALL = b"\xa7", b"\xad", b"\x54", b"\x6a", b"\x11\x00\x00"
_ON_WORDS = {"add": b"\x7c", "sub": b"\x7d", "mul": b"\x7e", "and": b"\x83", "or": b"\x84", "xor": b"\x85"}
_ON_WORDS |= {"shl": b"\x86", "lshr": b"\x88", "ctpop": b"\x7b", "cttz": b"\x7a"}
_ON_WORDS |= {"uge": b"\x5a" + _WIDEN, "set": b""}
_ON_VECTORS = {"and": b"\x4e", "or": b"\x50", "xor": b"\x51", "shl": b"\xcb\x01", "lshr": b"\xcd\x01"}
_VECTOR, _CONSTANT = b"\xfd", b"\x0c"
# These are keyed by size in bytes. Each is followed by an alignment and an offset, here both 0.
_LOADS = {1: b"\x31", 2: b"\x33", 4: b"\x35", 8: b"\x29", 16: b"\xfd\x00"}
_STORES = {1: b"\x3c", 2: b"\x3d", 4: b"\x3e", 8: b"\x37", 16: b"\xfd\x0b"}


def _number(value: int, is_signed: bool = False) -> bytes:
    """An integer in LEB128: seven bits to a byte, lowest first."""
    if -64 <= value < (64 if is_signed else 128):
        return bytes([value & 127])
    return bytes([value & 127 | 128]) + _number(value >> 7, is_signed)


def _sized(content: bytes) -> bytes:
    return _number(len(content)) + content


def _word(operand: Operand) -> bytes:
    """The bytes that push an operand as a word."""
    if isinstance(operand, Value):
        return _GET + _number(operand.number + 1)
    return b"\x42" + _number(operand - (operand >> 63 << 64), is_signed=True)


def _vector(operand: Operand) -> bytes:
    """The bytes that push an operand as a vector. A constant fills both halves."""
    if isinstance(operand, Value):
        return _word(operand)
    return _VECTOR + _CONSTANT + operand.to_bytes(8, "little") * 2


def _address(base: Operand, offset: Operand) -> bytes:
    return _word(base) + _NARROW + _word(offset) + _NARROW + _ADD_ADDRESSES


def _body(code: Code) -> bytes:
    parts = [_GET + b"\x00" + _WIDEN + _SET + b"\x01"]  # the first value is the function's parameter
    endings = []
    for operation, operands, result, size in code.instructions:
        if operation in {"if", "while"}:
            parts += _LOOP * (operation == "while"), *map(_word, operands), _BELOW, _IF
            endings.append(_REPEAT + _END + _END if operation == "while" else _END)
        elif operation == "end":
            parts.append(endings.pop())
        elif operation == "return":
            parts += _word(operands[0]), _NARROW, _RETURN
        elif operation == "load":
            parts += _address(*operands), _LOADS[size], b"\0\0"
        elif operation == "store":
            stored = (_vector if size > 8 else _word)(operands[2])
            parts += _address(*operands[:2]), stored, _STORES[size], b"\0\0"
        elif operation == "call":
            parts += _word(operands[1]), _NARROW, _word(operands[0]), _NARROW, _CALL, _WIDEN
        elif operation == "umin":
            parts += *map(_word, operands * 2), _BELOW, _SELECT
        elif not (result and result.is_vector):
            parts += *map(_word, operands), _ON_WORDS[operation]
        elif operation in {"shl", "lshr"}:
            parts += *map(_word, operands), _NARROW, _VECTOR, _ON_VECTORS[operation]
        else:
            parts += *map(_vector, operands), _VECTOR, _ON_VECTORS[operation]
        if result:
            parts += _SET, _number(result.number + 1)
    locals_ = b"".join(b"\x01" + (_V128 if value.is_vector else _I64) for value in code.values)
    return b"".join([_number(len(code.values)), locals_, *parts, _END])


def printed(code: Code) -> bytes:
    host = _sized(b"host")
    sections = {
        1: [b"\x60\x01" + _I32 + b"\x01" + _I32],  # types: from an address to a number
        2: [host + _sized(b"memory") + b"\x02\0\0", host + _sized(b"table") + b"\x01\x70\0\0"],  # imports
        3: [b"\0"],  # functions: one of the first type
        7: [_sized(b"loop") + b"\0\0"],  # exports: the first function
        10: [_sized(_body(code))],
    }
    return b"\0asm\x01\0\0\0" + b"".join(
        bytes([kind]) + _sized(_number(len(entries)) + b"".join(entries))
        for kind, entries in sections.items()
    )


_new_slots = count()
_free_slots: list[int] = []


class Function:
    """An instantiated loop. Its address is its slot in the table, which is reused once this object is gone."""

    def __init__(self, code: Code) -> None:
        self.address = _free_slots.pop() if _free_slots else next(_new_slots)
        self.call = import_module("wasm_host").instantiate(printed(code), self.address)

    def __del__(self) -> None:
        _free_slots.append(self.address)
