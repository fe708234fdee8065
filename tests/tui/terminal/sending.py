"""Bytes sent to a decoder, with a long silence after each part."""

from tui.terminal.decoder import Decoder
from tui.terminal.sequences import Notice


def slowly(*parts):
    decoder = Decoder()
    inputs = [each for part in parts for each in (*decoder.feed(part), *decoder.time_out())]
    return [each for each in inputs if not isinstance(each, Notice)]


def send(stack, *parts, decoder=None, then_quiet=True):
    decoder = decoder or Decoder()
    for part in parts:
        stack.send(*decoder.feed(part), *(decoder.time_out() if then_quiet else []))
