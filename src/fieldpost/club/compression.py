"""Compressing answers."""

import gzip
import secrets
from io import BytesIO

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip
from django.utils.cache import patch_vary_headers


class CompressionMiddleware(GZipMiddleware):
    """Positions go out after every move, so JSON is squeezed less hard, in a third of the time."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not (
            isinstance(response, HttpResponse)
            and response.get("Content-Type") == "application/json"
            and len(response.content) > 1000
            and not response.has_header("ETag")
            and re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", ""))
        ):
            return super().process_response(request, response)
        # As in Django, a name of random length keeps the size from giving a secret away.
        packed, name = BytesIO(), "a" * secrets.randbelow(self.max_random_bytes)
        with gzip.GzipFile(name, "wb", 1, packed, mtime=0) as file:
            file.write(response.content)
        response.content = packed.getvalue()
        response["Content-Length"], response["Content-Encoding"] = len(response.content), "gzip"
        patch_vary_headers(response, ["Accept-Encoding"])
        return response
