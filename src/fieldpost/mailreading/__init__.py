"""From a mail as it arrives to who wrote it, to whom, and what they have newly said."""

from fieldpost.mailreading.incoming import MOST_BYTES, Incoming, UnreadableMail, read

__all__ = ["MOST_BYTES", "Incoming", "UnreadableMail", "read"]
