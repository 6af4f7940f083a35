:- use_module(library(plunit)).
:- use_module(library(hypolog)).

:- forall(member(Fact,
                 [ parent(ann, bob), parent(ann, cat), parent(bob, dan), parent(cat, eve), parent(dan, fay), parent(gus, bob),
                   female(ann), female(cat), female(eve), female(fay),
                   pos(granny(ann, dan)), pos(granny(ann, eve)),
                   neg(granny(gus, dan)), neg(granny(bob, fay)), neg(granny(ann, bob)), neg(granny(ann, fay)),
                   neg(granny(cat, dan)), neg(granny(ann, ann)), neg(granny(cat, eve))
                 ]),
          assertz(family:Fact)).
:- assertz(family:(wipe(File) :- delete_file(File))).

slipped:count([], 0).
slipped:(count([_|Xs], N) :- count(Xs, M), N is M + 2).
sound:count(Xs, N) :- length(Xs, N).

:- begin_tests(library).

granny((granny(X, Y) :- parent(X, Z), parent(Z, Y), female(X))).

test(collapse_gives_the_witness, S == [X = a, Y = f(b)]) :-
    collapses((p(X) :- q(X, Y)), (p(a) :- q(a, f(b)), r(b)), S).

test(generalisation) :-
    lgg((p(a) :- q(a, b)), (p(c) :- q(c, b), r(c)), General),
    equivalent(General, (p(X) :- q(X, b), q(X, _))),
    reduced((p(Y) :- q(Y, _), q(Y, b)), Reduced),
    Reduced == (p(Y) :- q(Y, b)),
    collapse_decides(General, Reduced),
    literals_collapse([q(_, _)], [q(a, a)]).

test(each_refinement_is_more_specific, Count == 14) :-
    Clause = (p(X, [Y]) :- q(X, Y)),
    Options = [body([q/2, r/1]), terms([[], s/1])],
    findall(Refined, refinement(Clause, Refined, Options), All),
    forall(member(Refined, All), collapses(Clause, Refined, _)),
    length(All, Count).

test(relations_with_side_effects_are_not_used, Names == [female, parent]) :-
    setof(Name, Body^X^Y^Arity^( refinement(family:granny(X, Y), (_ :- Body)), functor(Body, Name, Arity) ), Names).

test(the_language_has_each_clause_once) :-
    findall(Clause, language_clause(p/1, Clause, [body([q/2]), max_body(2), max_variables(3)]), Clauses),
    length(Clauses, Count),
    Count > 10,
    \+ ( append(_, [(Head :- Body)|Later], Clauses),
         member(Other, Later),
         ( Body = (A, B), (Head :- B, A) =@= Other ; (Head :- Body) =@= Other )
       ).

test(coverage, Counts == [tp(2), fn(0), tn(5), fp(2)]) :-
    coverage(family:(granny(X, Y) :- parent(X, Z), parent(Z, Y)), Counts).

test(recursive_programs_cover, Covered == [even(s(s(0)))]) :-
    covered([even(0), (even(s(s(N))) :- even(N))], [even(s(0)), even(s(s(0)))], Covered).

test(learning) :-
    learn([Clause], family:[]),
    granny(Wanted),
    equivalent(Clause, Wanted).

test(learning_needs_examples, error(hypolog(no_examples))) :-
    learn(_, empty:[]).

test(version_space_and_evidence) :-
    version_space([Specific], [General], family:[]),
    granny(Wanted),
    maplist(equivalent(Wanted), [Specific, General]),
    classify(family:granny(cat, fay), no),
    add_evidence(family:parent(eve, hal)),
    classify(family:granny(cat, hal), yes),
    add_evidence(family:not(granny(cat, hal))),
    space_size(family:0),
    @(undo_evidence, family),
    @(undo_evidence, family),
    space_size(family:1),
    \+ family:parent(eve, hal).

test(boundaries_enclose_the_members) :-
    Options = [positives([granny(ann, dan)]), negatives([granny(bob, fay)]), max_body(2)],
    version_space(Specific, General, family:Options),
    findall(Clause,
            ( language_clause(family:granny/2, Clause, Options), coverage(family:Clause, [tp(1), _, _, fp(0)], Options) ),
            Members),
    length(Members, Count),
    Count > 5,
    forall(member(Clause, Members),
           ( member(Lower, Specific), collapses(Clause, Lower, _), member(Upper, General), collapses(Upper, Clause, _) )).

test(sessions, Covered == [append([a, b], [c], [a, b, c])]) :-
    infer_program(append/3, [oracle(module(lists))], Program),
    covered(Program, [append([a, b], [c], [a, b, c]), append([a, b], [c], [a, c, b])], Covered).

test(debugging_leaves_the_program_alone, Kind-Predicate-After == wrong-count/2-2) :-
    diagnosis(slipped:count([a, b], _), Report, [oracle(module(sound))]),
    report{kind: Kind, predicate: Predicate, lines: Lines} :< Report,
    once(( member(Line, Lines), sub_string(Line, _, _, _, " + 1.") )),
    slipped:count([a], After).

test(proofs_are_shown, Text == "count([a], 2)\n  count([], 0)\n  2 is 0 + 2\n") :-
    with_output_to(string(Text), once(show_proof(slipped:count([a], _)))).

test(python_is_asked_for, error(hypolog(needs_repl))) :-
    verdict(_, _).

test(every_export_has_help, forall(( module_property(hypolog, exports(Exports)), member(Name/_, Exports) ))) :-
    with_output_to(string(Help), hypolog_help(Name)),
    with_output_to(string(Contents), hypolog_help),
    forall(member(Text, [Help, Contents]), sub_string(Text, _, _, _, Name)).

:- end_tests(library).
