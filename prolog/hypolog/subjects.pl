:- module(hypolog_subjects,
          [ subjects/3                  % +Module, +Name/Arity, -Atoms
          ]).
:- use_module(library(apply), [include/3, maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(clause_forms, [conjunction/2, conjuncts/2]).
:- use_module(proof).
:- use_module(saved_program).

/** <module> What to ask of a program when the data has no examples

A rule with a negation or a comparison cannot be run to list its answers. So the
candidates are listed first, and each is then proved as an example would be.
*/

%!  subjects(+Module, +Target, -Atoms) is semidet.
%
%   Atoms are the ground atoms of Target for which the positive literals of some
%   clause hold. For a target of one argument they are also all the things of
%   that argument's kind. Fails if they cannot be listed.

subjects(Module, Name/Arity, Atoms) :-
    functor(Atom, Name, Arity),
    proof_budget(Budget),
    Inferences is 10 * Budget,
    bounded_proof(findall(Atom, subject(Module, Atom), Found), Inferences, true),
    ground(Found),
    sort(Found, Atoms).

subject(Module, Atom) :-
    functor(Atom, _, 1),
    arg(1, Atom, Value),
    of_kind(Module, Atom, Value).
subject(Module, Atom) :-
    program_clause(_, _, (Atom :- Body), _, _),
    conjuncts(Body, Literals),
    include(is_generator(Module), Literals, Generators),
    conjunction(Generators, Goal),
    copy_term(Atom-Goal, Copy-Query),
    ( functor(Atom, _, 1) -> \+ kind(Module, Atom, 1, [_|_]) ; true ),
    call(Module:Query),
    Atom = Copy,
    term_variables(Atom, Unbound),
    maplist(of_kind(Module, Atom), Unbound).

is_generator(Module, Literal) :-
    (   Literal = (_ = _)
    ->  true
    ;   predicate_property(Module:Literal, implementation_module(Module))
    ).

of_kind(Module, Atom, Variable) :-
    once(( arg(Position, Atom, Argument), Argument == Variable )),
    functor(Atom, Name, Arity),
    functor(General, Name, Arity),
    kind(Module, General, Position, Values),
    member(Variable, Values).

:- table kind/4.

%   The values at the places of facts where the clauses use this argument, and at
%   the places that share a name with those: a box that holds nothing is still a box.
kind(Module, Atom, Position, Values) :-
    findall(Value, used_value(Module, Atom, Position, Value), Used),
    trie_new(Names),
    forall(( member(Value, Used), \+ number(Value) ), trie_update(Names, Value, true)),
    findall(Value, ( fact_place(Module, Fact, Value),
                     \+ \+ ( Module:Fact, trie_lookup(Names, Value, _) ),
                     Module:Fact
                   ),
            All, Used),
    sort(All, Values).

used_value(Module, Atom, Position, Value) :-
    arg(Position, Atom, Variable),
    program_clause(_, _, (Atom :- Body), _, _),
    var(Variable),
    sub_term(Literal, Body),
    compound(Literal),
    arg(Place, Literal, Argument),
    Argument == Variable,
    functor(Literal, Name, Arity),
    functor(Fact, Name, Arity),
    \+ \+ fact_place(Module, Fact, _),
    arg(Place, Fact, Value),
    Module:Fact,
    ground(Value).

fact_place(Module, Fact, Value) :-
    current_predicate(Name, Module:Fact),
    \+ sub_atom(Name, 0, _, _, $),
    predicate_property(Module:Fact, implementation_module(Module)),
    predicate_property(Module:Fact, number_of_rules(0)),
    compound(Fact),
    arg(_, Fact, Value).
