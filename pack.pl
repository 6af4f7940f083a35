name(hypolog).
title('Learn logical definitions from examples').
version('0.2.0').
keywords([ilp, 'inductive logic programming', subsumption, 'version spaces']).
requires(prolog >= '9.0.4').
