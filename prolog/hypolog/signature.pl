:- module(hypolog_signature,
          [ helper_relations/3,         % +Module, +Declarations, -Helpers
            target_signature/4,         % +Declarations, +True, -Targets, -Symbols
            atom_target/3,              % +Targets, +Atom, -Target
            open_outputs/3,             % +Modes, +Atom, -Goal
            mode_arguments/4,           % +Modes, +Mode, +Arguments, -Chosen
            has_foreign_part/3,         % +Terms, +Whole, +Symbols
            term_weight/2,              % +Term, -Weight
            simplest_first/2            % +Pairs, -Sorted
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2, same_length/2, select/4]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module(tables).
:- use_module(term_types).
:- use_module(derived, [needs_call/2]).
:- set_prolog_flag(optimise, true).

/** <module> The types and modes with which a session uses its relations

A declaration is signature(Name, Arity, Types, Modes), as in vocabulary.pl. It
becomes one of

    target(Name, Types, HeadModes, CallModes)
    helper(Name, Types, Ways, Kind)

A clause must bind the outputs in HeadModes, and a call may leave those in
CallModes unbound. Ways are the lists of modes in which a relation of the
background is tried, and Kind is `table` or `computed`.
*/

%!  helper_relations(+Module, +Declarations, -Helpers) is det.
%
%   Relations that Module does not define are left out.

helper_relations(Module, Declarations, Helpers) :-
    findall(Helper, ( member(Declaration, Declarations), helper(Module, Declaration, Helper) ), Helpers).

helper(Module, signature(Name, Arity, Declared, Modes), helper(Closure, Types, Ways, Kind)) :-
    functor(Head, Name, Arity),
    predicate_property(Module:Head, defined),
    ( needs_call(Module, Name/Arity) -> Closure = call(Name) ; Closure = Name ),
    length(Types, Arity),
    ( Declared == any -> maplist(=(any), Types) ; Types = Declared ),
    ( is_table(Module, Name/Arity) -> Kind = (table) ; Kind = computed ),
    (   Modes == any
    ->  findall(Way, ( length(Way, Arity), way(Kind, Way) ), Ways)
    ;   Ways = [Modes]
    ).

%   An output may be given a bound variable too, so a way with fewer outputs adds
%   nothing where the call works. It is there for the calls that do not.
way(computed, Way) :-
    same_length(Way, Inputs),
    maplist(=(in), Inputs),
    ( Way = Inputs ; Inputs = [_, _|_], select(in, Inputs, out, Way) ).
way(table, Way) :-
    same_length(Way, Outputs),
    maplist(=(out), Outputs),
    ( Way = [] ; select(out, Outputs, in, Way) ).

%!  target_signature(+Declarations, +True, -Targets, -Symbols) is det.
%
%   What is not declared is inferred from the True atoms.

target_signature(Declarations, True, Targets, Symbols) :-
    maplist(declared_relation, Declarations, Relations),
    term_types(Relations, True, Typed, Symbols),
    maplist(target(True, Symbols), Typed, Targets).

declared_relation(signature(Name, Arity, Declared, Modes), relation(Name, Types, Modes)) :-
    ( Declared == any -> length(Types, Arity) ; Types = Declared ).

target(True, Symbols, relation(Name, Types, Modes), target(Name, Types, HeadModes, CallModes)) :-
    length(Types, Arity),
    (   Modes \== any
    ->  HeadModes = Modes,
        CallModes = Modes
    ;   functor(Atom, Name, Arity),
        findall(Inputs-Last, ( Arity > 1, member(Atom, True), Atom =.. [_|All], append(Inputs, [Last], All) ), Rows0),
        sort(Rows0, Rows),
        last_modes(Rows, Symbols, InHead, InCall),
        with_last(Arity, InHead, HeadModes),
        with_last(Arity, InCall, CallModes)
    ).

with_last(Arity, Mode, Modes) :-
    findall(Each, ( between(1, Arity, Position), ( Position == Arity -> Each = Mode ; Each = in ) ), Modes).

%   By custom only the last argument is an output. It is taken for one while the
%   facts suggest that the others leave it few values, made of their own parts.
last_modes(Rows, Symbols, InHead, InCall) :-
    (   Rows == []
    ->  InHead-InCall = in-in
    ;   forall(member(_-Last, Rows), ( atom(Last), \+ ends_terms(Symbols, Last) ))
    ->  InHead-InCall = in-out
    ;   forall(member(_-Last, Rows), number(Last)),
        \+ memberchk(symbol(s, _, [_]), Symbols)
    ->  ( is_function(Rows) -> InHead-InCall = out-out ; InHead-InCall = in-in )
    ;   \+ ( member(Inputs-Last, Rows), has_foreign_part(Inputs, Last, Symbols) ),
        ( is_function(Rows) ; forall(member(Inputs-Last, Rows), is_part(Last, Inputs)) )
    ->  InHead-InCall = out-out
    ;   InHead-InCall = in-in
    ).

is_function(Rows) :-
    sort(1, @<, Rows, Distinct),
    same_length(Rows, Distinct).

%!  has_foreign_part(+Terms, +Whole, +Symbols) is semidet.
%
%   The compound Whole has a constant that none of Terms has, and that ends no term.

has_foreign_part(Terms, Whole, Symbols) :-
    compound(Whole),
    sub_term(Part, Whole),
    atomic(Part),
    \+ is_part(Part, Terms),
    \+ ends_terms(Symbols, Part),
    !.

is_part(Part, Terms) :-
    member(Term, Terms),
    sub_term(Part, Term),
    !.

%!  atom_target(+Targets, +Atom, -Target) is semidet.

atom_target(Targets, Atom, Target) :-
    functor(Atom, Name, Arity),
    length(Types, Arity),
    Target = target(Name, Types, _, _),
    memberchk(Target, Targets).

%!  open_outputs(+Modes, +Atom, -Goal) is det.
%
%   Goal is Atom with variables for its outputs.

open_outputs(Modes, Atom, Goal) :-
    Atom =.. [Name|Arguments],
    maplist(unless_output, Modes, Arguments, Opened),
    Goal =.. [Name|Opened].

unless_output(in, Argument, Argument).
unless_output(out, _, _).

%!  mode_arguments(+Modes, +Mode, +Arguments, -Chosen) is det.
%
%   Chosen are the Arguments in the places that have Mode.

mode_arguments([], _, [], []).
mode_arguments([Own|Modes], Mode, [Argument|Arguments], Chosen) :-
    ( Own == Mode -> Chosen = [Argument|More] ; Chosen = More ),
    mode_arguments(Modes, Mode, Arguments, More).

%!  term_weight(+Term, -Weight) is det.
%
%   A well-founded size: that of an integer, or the number of symbols.

term_weight(Term, Weight) :-
    (   integer(Term)
    ->  Weight is 1 + abs(Term)
    ;   symbols(Term, Symbols, []),
        length(Symbols, Weight)
    ).

%!  simplest_first(+Pairs, -Sorted) is det.
%
%   Sort Goal-Value pairs by the size of Goal. Of one size, those with the most
%   distinct symbols come first, since values that are equal by chance mislead.

simplest_first(Pairs, Sorted) :-
    map_list_to_pairs(simplicity, Pairs, Keyed),
    keysort(Keyed, InOrder),
    pairs_values(InOrder, Sorted).

simplicity(Goal-Value, key(Size, Repeats, Magnitude)) :-
    ( Value = instances([First|_], _) -> Atom = First ; Atom = Goal ),
    symbols(Atom, Symbols, []),
    length(Symbols, Size),
    sort(Symbols, Distinct),
    length(Distinct, Count),
    Repeats is Size - Count,
    include(integer, Distinct, Integers),
    foldl(add_magnitude, Integers, 0, Magnitude).

add_magnitude(Integer, Sum0, Sum) :-
    Sum is Sum0 + abs(Integer).

symbols(Term, [Symbol|Symbols], Rest) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Symbol, Parts),
        foldl(symbols, Parts, Symbols, Rest)
    ;   Symbol = Term,
        Symbols = Rest
    ).
