"""SWI-Prolog in a worker process. Only this package imports pyswip, and only in the worker."""
