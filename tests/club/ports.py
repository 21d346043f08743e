import socket


def free_port() -> int:
    """Nothing listens on it, and for a minute the system gives it to nobody who asks for any port.

    A connection that the server's end closes first leaves the port in TIME_WAIT, where a server
    can still take it by its number. Else two tests that run side by side might get the same one.
    """
    with socket.create_server(("127.0.0.1", 0)) as door:
        address = door.getsockname()
        with socket.create_connection(address):
            door.accept()[0].close()
        return address[1]
