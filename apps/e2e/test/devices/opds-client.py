"""Reads an OPDS feed with feedparser, a client that shares no code with Anaquel, and prints it as JSON."""
import json
import sys

import feedparser

url, authorization = sys.argv[1:]
feed = feedparser.parse(url, request_headers={"Authorization": authorization})
print(json.dumps({
    "status": feed.status,
    "fault": str(feed.bozo_exception) if feed.bozo else None,
    "version": feed.get("version"),
    "title": feed.feed.get("title"),
    "links": feed.feed.get("links", []),
    "entries": [{
        "title": entry.title,
        "authors": [author.name for author in entry.get("authors", [])],
        "content": entry.content[0].value,
        "tags": [tag.term for tag in entry.get("tags", [])],
        "language": entry.get("language"),
        "links": entry.links,
    } for entry in feed.entries],
}))
