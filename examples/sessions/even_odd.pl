% An oracle for even_odd.hyp.
even(0).
even(s(s(N))) :- even(N).

odd(s(0)).
odd(s(s(N))) :- odd(N).
