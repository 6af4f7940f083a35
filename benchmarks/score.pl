/*  swipl score.pl -- BACKGROUND EXAMPLES PROGRAM

    Prints the errors and the size of a program, by plain consult and call. A proof
    that throws or takes a million inferences counts as not proved.
*/
:- initialization(main, main).
:- multifile user:message_hook/3.

user:message_hook(_, Kind, _) :-
    memberchk(Kind, [warning, error]).

main([Background, Examples, Program]) :-
    dynamic([examples:pos/1, examples:neg/1]),
    load_files(task:Background, [encoding(utf8)]),
    load_files(examples:Examples, [encoding(utf8)]),
    read_file_to_terms(Program, Terms, [encoding(utf8)]),
    exclude(subsumes_term((:- _)), Terms, Clauses),
    forall(member(Clause, Clauses), assertz(task:Clause)),
    aggregate_all(count, ( examples:pos(Atom), \+ proved(Atom) ; examples:neg(Atom), proved(Atom) ), Errors),
    aggregate_all(count, ( member(Clause, Clauses), atom_of(Clause, _) ), Size),
    format('~d, ~d~n', [Errors, Size]).

proved(Atom) :-
    catch(call_with_inference_limit(task:Atom, 1 000 000, Result), _, fail),
    !,
    Result \== inference_limit_exceeded.

atom_of(Formula, Atom) :-
    (   connected(Formula, Parts)
    ->  member(Part, Parts),
        atom_of(Part, Atom)
    ;   Atom = Formula
    ).

connected((A :- B), [A, B]).
connected((A, B), [A, B]).
connected((A ; B), [A, B]).
connected((A -> B), [A, B]).
connected(\+ A, [A]).
connected(true, []).
