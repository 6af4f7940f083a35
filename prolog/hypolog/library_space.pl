:- module(hypolog_library_space,
          [ version_space/4,            % +Module, -Specific, -General, +Options
            show_space/1,               % +Module
            space_size/2,               % +Module, -Count
            classify/3,                 % +Module, +Case, -Answer
            add_evidence/2,             % +Module, +Evidence
            undo_evidence/1             % +Module
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, member/2]).
:- autoload(library(listing), [portray_clause/1]).
:- use_module(library(option), [option/3]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module(library_task).
:- use_module(toplevel_link).
:- autoload(bindings, [body_cover/4]).
:- autoload(clause_forms, [clause_parts/4]).
:- autoload(generality, [irreducible/1, most_general/2, most_specific/2]).
:- autoload(library_coverage, [covered/4]).
:- autoload(library_refinement, [language_body/3]).
:- autoload(sample, [forget_sample/1, new_sample/3]).
:- autoload(toplevel, [apply_change/1]).
:- autoload(verification, [body_clause/4]).

/** <module> The current version space

In `hypolog repl` it is the one that the loaded file declares, and Python keeps it.
Otherwise its members are the single clauses within the bounds that cover all
positives and no negative, ordered by collapse. They are listed, so the bounds must
be small.
*/

most_members(20 000).

%!  version_space(+Module, -Specific, -General, +Options) is det.
%
%   See version_space/3 in library(hypolog).

version_space(Module, Specific, General, Options) :-
    (   is_declared(Options)
    ->  option(limit(Limit), Options, 10 000),
        parent_call(boundaries(Limit), [Most, Least]),
        maplist(maplist(term_string), [Specific0, General0], [Most, Least]),
        Specific-General = Specific0-General0
    ;   members(Module, Options, Clauses),
        maplist(as_conjunction, Clauses, Conjunctions),
        most_specific(Conjunctions, Lowest),
        most_general(Conjunctions, Highest),
        Array =.. [clauses|Clauses],
        maplist(maplist(at(Array)), [Lowest, Highest], [Specific, General])
    ).

is_declared(Options) :-
    parent_knows(space),
    forall(member(Option, Options), functor(Option, limit, 1)).

at(Array, Number, Clause) :-
    Position is Number + 1,
    arg(Position, Array, Clause).

as_conjunction(Clause, ['$head'(Head)|Goals]) :-
    clause_parts(Clause, _, Head, Goals).

%   One of each class of equivalent clauses, shortest first.
members(Module, Options, Clauses) :-
    task_examples(Module, Options, Positives, Negatives),
    append(Positives, Negatives, Examples),
    task_targets(Examples, Options, Targets),
    ( Targets = [Target] -> true ; throw(error(hypolog(several_targets(Targets)), hypolog)) ),
    task_language(Module, Target, Positives-Negatives, Options, 3-4, Language),
    length(Positives, Count),
    Wanted is (1 << Count) - 1,
    setup_call_cleanup(new_sample(Module, Examples, Sample),
                       findall(Size-Clause, bounded_member(Module, Target, Language, Sample, Wanted, Size, Clause),
                               Sized),
                       forget_sample(Sample)),
    keysort(Sized, Sorted),
    Target = Name/Arity,
    findall(Clause, ( Negatives == [], functor(Clause, Name, Arity) ; member(_-Clause, Sorted) ), Clauses).

bounded_member(Module, Target, Language, Sample, Wanted, Size, Clause) :-
    Target = _/Arity,
    call_nth(( language_body(Language, covers_all(Sample, Arity, Wanted), Body),
               body_cover(Sample, Arity, Body, Wanted),
               body_clause(Module, Target, Body, Clause),
               as_conjunction(Clause, Conjunction),
               irreducible(Conjunction)
             ),
             Count),
    most_members(Most),
    ( Count > Most -> throw(error(hypolog(too_many_members(Most)), hypolog)) ; true ),
    length(Body, Size).

covers_all(Sample, Arity, Wanted, Body) :-
    body_cover(Sample, Arity, Body, Cover),
    Cover /\ Wanted =:= Wanted.

%!  show_space(+Module) is det.

show_space(Module) :-
    (   parent_knows(space)
    ->  parent_call(show_space, Text),
        write(Text)
    ;   version_space(Module, Specific, General, []),
        writeln('% Single clauses of up to 3 literals that fit the examples.'),
        forall(member(Title-Clauses, ['S, the most specific'-Specific, 'G, the most general'-General]),
               ( length(Clauses, Count),
                 format('~n% ~w: ~D~n', [Title, Count]),
                 forall(member(Clause, Clauses), portray_clause(Clause))
               ))
    ).

%!  space_size(+Module, -Count) is det.

space_size(Module, Count) :-
    (   parent_knows(space)
    ->  parent_call(size, Count)
    ;   members(Module, [], Clauses),
        length(Clauses, Count)
    ).

%!  classify(+Module, +Case, -Answer) is det.

classify(Module, Case, Answer) :-
    must_be(callable, Case),
    must_be(ground, Case),
    (   parent_knows(space)
    ->  parent_call(classify(Case), Found)
    ;   functor(Case, Name, Arity),
        version_space(Module, Specific, General, [target(Name/Arity)]),
        (   General == []
        ->  throw(error(hypolog(empty_space), hypolog))
        ;   forall(member(Clause, Specific), covered(Module, [Clause], [Case], [_]))
        ->  Found = yes
        ;   covered(Module, General, [Case], [])
        ->  Found = no
        ;   Found = undetermined
        )
    ),
    Answer = Found.

%!  add_evidence(+Module, +Evidence) is det.
%!  undo_evidence(+Module) is det.

add_evidence(Module, Evidence) :-
    (   parent_knows(document)
    ->  must_be(ground, Evidence),
        statement(Evidence, Statement),
        parent_call(Statement, Change),
        apply_change(Change)
    ;   state(Module, Evidence)
    ).

statement(Text, add_text(Text)) :-
    string(Text),
    !.
statement(Evidence, add_fact(Atom, Sign)) :-
    (   ( Evidence = not(Atom) ; Evidence = (\+ Atom) ; Evidence = neg(Atom) )
    ->  Sign = 0
    ;   ( Evidence = pos(Atom) -> true ; Atom = Evidence ),
        Sign = 1
    ).

undo_evidence(Module) :-
    (   parent_knows(document)
    ->  parent_call(undo, Change),
        apply_change(Change)
    ;   take_back(Module)
    ).

:- multifile prolog:error_message//1.

prolog:error_message(hypolog(several_targets(Targets))) -->
    [ 'The examples are of ~q. Choose one with the option target(Name/Arity).'-[Targets] ].
prolog:error_message(hypolog(too_many_members(Most))) -->
    [ 'The version space has more than ~D members.'-[Most], nl,
      'Add examples, or narrow it with body/1, max_body/1 or max_variables/1.'
    ].
prolog:error_message(hypolog(empty_space)) -->
    [ 'The version space is empty: no single clause within the bounds fits the examples.' ].
