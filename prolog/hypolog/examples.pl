:- module(hypolog_examples,
          [ load_examples/4,            % +Source, +Background, +Targets, +Examples
            example/4,                  % +Examples, +Label, ?Atom, ?Index
            example_count/4,            % +Examples, +Label, +Atom, -Count
            examples_at/5,              % +Examples, +Label, +Atom, +Indices, -Atoms
            contradictions/3            % +Examples, +Atom, -Pairs
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(loader).
:- set_prolog_flag(optimise, true).

/** <module> Labelled examples

They are the solutions of pos/1 and neg/1 in a module of their own, here called
Examples. Label is `pos` or `neg`. An Atom with unbound arguments picks a target,
and the examples of one target and label are numbered from 0.
*/

%!  load_examples(+Source, +Background, +Targets, +Examples) is det.
%
%   Source may define examples by rules, which see the module Background. Throws
%   input_error/3 unless all are ground atoms of Targets, a list of Name/Arity.

load_examples(Source, Background, Targets, Examples) :-
    set_module(Examples:base(Background)),
    dynamic([Examples:pos/1, Examples:neg/1]),
    load_source(Source, Examples, _),
    forall(member(Label, [pos, neg]), turn_into_facts(Examples, Label)),
    (   member(Label, [pos, neg]),
        call(Examples:Label, Atom),
        \+ ( ground(Atom), functor(Atom, Name, Arity), memberchk(Name/Arity, Targets) )
    ->  Stated =.. [Label, Atom],
        refuse(Source, Examples, Targets, Stated)
    ;   unlabelled(Examples, Stated)
    ->  refuse(Source, Examples, Targets, Stated)
    ;   true
    ).

turn_into_facts(Examples, Label) :-
    functor(Head, Label, 1),
    (   predicate_property(Examples:Head, number_of_rules(0))
    ->  true
    ;   findall(Head, Examples:Head, Facts),
        retractall(Examples:Head),
        forall(member(Fact, Facts), assertz(Examples:Fact))
    ).

%   A fact that no rule uses can only be a slip, such as poss(f(a)).
unlabelled(Examples, Stated) :-
    \+ ( current_predicate(_, Examples:Head), own(Examples, Head), clause(Examples:Head, Body), Body \== true ),
    current_predicate(Name, Examples:Stated),
    own(Examples, Stated),
    \+ memberchk(Stated, [pos(_), neg(_)]),
    \+ sub_atom(Name, 0, _, _, $),
    Examples:Stated.

own(Examples, Head) :-
    predicate_property(Examples:Head, implementation_module(Examples)).

refuse(Source, Examples, Targets, Stated) :-
    (   source_term(Source, Examples, Term, Locate),
        Term =@= Stated
    ->  call(Locate, Place)
    ;   Source = source(File, _),
        Place = place(File, 0, 0, "")
    ),
    complaint(Stated, Targets, Cause, Fix),
    throw(input_error(Place, Cause, Fix)).

complaint(Stated, _, "this is not an example", "Write pos(Atom). or neg(Atom).") :-
    \+ memberchk(Stated, [pos(_), neg(_)]),
    !.
complaint(Stated, _, "this example has a variable", "Write a constant in lower case, or in 'quotes'.") :-
    \+ ground(Stated),
    !.
complaint(Stated, [Target|_], Cause, Fix) :-
    arg(1, Stated, Atom),
    functor(Atom, Name, Arity),
    format(string(Cause), 'this is an example of ~q, which is not a target', [Name/Arity]),
    format(string(Fix), 'Did you mean ~q?', [Target]).

%!  example(+Examples, +Label, ?Atom, ?Index) is nondet.

example(Examples, Label, Atom, Index) :-
    ( var(Atom) -> Like = Atom ; functor(Atom, Name, Arity), functor(Like, Name, Arity) ),
    example_array(Examples, Label, Like, Array),
    arg(Position, Array, Atom),
    Index is Position - 1.

%!  example_count(+Examples, +Label, +Atom, -Count) is det.

example_count(Examples, Label, Atom, Count) :-
    example_array(Examples, Label, Atom, Array),
    compound_name_arity(Array, _, Count).

%!  examples_at(+Examples, +Label, +Atom, +Indices, -Atoms) is det.
%
%   Atoms are the examples with the numbers Indices, in that order.

examples_at(_, _, _, [], []) :-
    !.
examples_at(Examples, Label, Atom, Indices, Atoms) :-
    example_array(Examples, Label, Atom, Array),
    findall(Chosen, ( member(Index, Indices), Position is Index + 1, arg(Position, Array, Chosen) ), Atoms).

%   It is kept for as long as the examples stay as they are.
example_array(Examples, Label, Atom, Array) :-
    functor(Head, Label, 1),
    predicate_property(Examples:Head, last_modified_generation(Generation)),
    variant_sha1(Examples:Label-Atom, Key),
    (   nb_current(Key, Generation-Array)
    ->  true
    ;   findall(Atom, call(Examples:Label, Atom), All),
        compound_name_arguments(Array, examples, All),
        nb_setval(Key, Generation-Array)
    ).

%!  contradictions(+Examples, +Atom, -Pairs) is det.
%
%   Pairs has [Positive, Negative] for the numbers of each atom with both labels.

contradictions(Examples, Atom, Pairs) :-
    trie_new(Positives),
    forall(Examples:pos(Atom), trie_update(Positives, Atom, true)),
    (   \+ ( Examples:neg(Atom), trie_lookup(Positives, Atom, _) )
    ->  Pairs = []
    ;   findall(Atom-Negative, ( example(Examples, neg, Atom, Negative), trie_lookup(Positives, Atom, _) ), Both),
        findall([Positive, Negative], ( example(Examples, pos, Atom, Positive), member(Atom-Negative, Both) ), Pairs)
    ).
