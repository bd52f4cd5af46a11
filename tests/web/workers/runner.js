// Runs the source text that it is sent, with the message in scope.
self.onmessage = (event) => new Function("event", event.data.source)(event);
