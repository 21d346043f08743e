"""From bytes to text, whatever their label claims."""

import codecs
import re

# UTF-32 comes first because its little-endian mark begins like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Python also has codecs that are no charsets, such as punycode, which takes quadratic time.
_CHARSETS = re.compile(
    r"utf-7|cp(?:125\d|437|8[56]\d|874|9\d\d)|iso|koi8|mac-|gb|big5|euc|shift_jis|tis-|hz|johab"
)
# Programs name the standard and write its vendor's extension.
_MEANT = {"iso8859-1": "cp1252", "gb2312": "gb18030", "euc_kr": "cp949", "shift_jis": "cp932"}
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")


def decode(data: bytes, label: str = "") -> str:
    """Text with plain line ends and no control characters."""
    text = re.sub(r"\r{0,2}\n|[\r\x85\u2028\u2029]", "\n", _decode(data, label))
    return _NOT_TEXT.sub("", text)


def _decode(data: bytes, label: str) -> str:
    if evident := _evident(data):
        return data.decode(evident, errors="replace")
    named = _codec(label)
    # Bytes above 127 are hardly ever valid UTF-8 by chance, so that beats the label.
    for codec in (named, "utf-8") if data.isascii() else ("utf-8", named):
        try:
            return data.decode(codec)
        except (UnicodeError, RuntimeError):  # the second from ISO-2022 with a broken escape
            continue
    mostly = data.decode("utf-8", errors="ignore")
    return data.decode("cp1252" if mostly.isascii() else "utf-8", errors="replace")


def _evident(data: bytes) -> str | None:
    for mark, codec in _MARKS:
        if data.startswith(mark):
            return codec
    start = data[:200]
    if start.count(0) <= len(start) // 4:
        return None
    width = 32 if start.count(0) > len(start) * 2 // 3 else 16
    return f"utf-{width}-{'be' if start[::2].count(0) > start[1::2].count(0) else 'le'}"


def _codec(label: str) -> str:
    label = re.sub(r"^x-|-i$", "", label.strip().lower()[:40]).replace("windows-", "cp")
    try:
        name = codecs.lookup(label).name
    except (LookupError, ValueError):
        return "utf-8"
    return _MEANT.get(name, name) if _CHARSETS.match(name) else "utf-8"
