:- module(hypolog_clause_forms,
          [ clause_parts/4,             % ?Clause, ?Neck, ?Head, ?Goals
            conjuncts/2,                % +Conjunction, -Goals
            conjunction/2,              % +Goals, -Conjunction
            added_literal/3,            % +Variables, +Relations, -Literal
            open_language/4             % +Target, +Relations, +Options, -Language
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- autoload(language, [new_language/4]).
:- autoload(refinement, [empty_draft/2, last_literal/2, refinements/3]).

/** <module> Ordinary clauses, taken apart and refined
*/

%!  clause_parts(+Clause, -Neck, -Head, -Goals) is det.
%!  clause_parts(-Clause, +Neck, +Head, +Goals) is det.
%
%   Neck is `:-`, `-->` or `=>`. A fact has no Goals.

clause_parts(Clause, Neck, Head, Goals) :-
    (   nonvar(Clause)
    ->  (   Clause =.. [Neck0, Head0, Body],
            memberchk(Neck0, [:-, -->, =>])
        ->  Neck-Head = Neck0-Head0,
            conjuncts(Body, Goals)
        ;   Neck-Head-Goals = (:-)-Clause-[]
        )
    ;   Goals == [],
        Neck \== (=>)
    ->  ( Neck == (:-) -> Clause = Head ; Clause = (Head --> []) )
    ;   conjunction(Goals, Body),
        Clause =.. [Neck, Head, Body]
    ).

%!  conjuncts(+Conjunction, -Goals) is det.
%!  conjunction(+Goals, -Conjunction) is det.

conjuncts(Conjunction, Goals) :-
    conjuncts(Conjunction, Goals, []).

conjuncts(Goal, Goals, Tail) :-
    (   Goal == true
    ->  Goals = Tail
    ;   nonvar(Goal),
        Goal = (First, Rest)
    ->  conjuncts(First, Goals, More),
        conjuncts(Rest, More, Tail)
    ;   Goals = [Goal|Tail]
    ).

conjunction([], true).
conjunction([Goal|Goals], Conjunction) :-
    (   Goals == []
    ->  Conjunction = Goal
    ;   Conjunction = (Goal, Rest),
        conjunction(Goals, Rest)
    ).

%!  added_literal(+Variables, +Relations, -Literal) is nondet.
%
%   Literal is one that the refinement operator adds to a clause with Variables.
%   Relations are Name/Arity. The operator takes Variables for those of a head.

added_literal(Variables, Relations, Literal) :-
    length(Variables, Count),
    open_language(head/Count, Relations, [max_variables(1000), max_body(1)], Language),
    empty_draft(Language, Head),
    refinements(Language, Head, Drafts),
    member(Draft, Drafts),
    last_literal(Draft, lit(Name, Numbers)),
    append(Variables, _, All),
    maplist(numbered(All), Numbers, Arguments),
    Literal =.. [Name|Arguments].

numbered(Variables, Number, Variable) :-
    nth0(Number, Variables, Variable).

%!  open_language(+Target, +Relations, +Options, -Language) is det.
%
%   As new_language/4, for Name/Arity without types or modes.

open_language(Target, Relations, Options, Language) :-
    untyped(Target, Name, Types),
    findall(relation(Other, Places, any, table),
            ( member(Relation, Relations), untyped(Relation, Other, Places) ),
            Declared),
    new_language(relation(Name, Types, any), Declared, Options, Language).

untyped(Name/Arity, Name, Types) :-
    length(Types, Arity),
    maplist(=(any), Types).
