:- module(hypolog_constants,
          [ fix_constants/6,            % +Module, +Examples, +Targets, +Declared, -Relations, -Whole
            fixed_relation/4,           % +Module, +Relation, +Pattern, -Fixed
            commonest/5                 % +Template, :Goal, +Least, +Most, -Common
          ]).
:- use_module(library(apply), [foldl/5, include/3, maplist/2, maplist/3, maplist/4, partition/4]).
:- use_module(library(lists), [append/2, append/3, clumped/2, member/2, nth0/3, nth1/3]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module(derived).
:- use_module(language).
:- use_module(proof).
:- use_module(scales).

/** <module> The constants that modes ask for

A relation with the mode `constant` becomes one derived relation for each tuple of
constants. A table lists those. A computed relation is called with its constants
unbound, on values that can be reached from the examples, as Aleph does. If that
only gives its input back, it is a comparison, and the values of the input's type
are its constants.
*/

:- meta_predicate commonest(?, 0, +, +, -).

most_constants(1000).
most_comparisons(12).

%!  fix_constants(+Module, +Examples, +Targets, +Declared, -Relations, -Whole) is det.
%
%   Relations are those of Declared, with no mode `constant` left. Whole is true
%   if they stand for every constant that the data has.

fix_constants(Module, Examples, Targets, Declared, Relations, Whole) :-
    include(asks_by_calling, Declared, Called),
    findall(Call, ( Called \== [], reached_call(Module, Examples, Targets, Declared, Called, Call) ), Calls),
    maplist(with_constants(Module, Declared, Calls), Declared, Lists, Wholes),
    append(Lists, Relations),
    ( memberchk(false, Wholes) -> Whole = false ; Whole = true ).

asks_by_calling(relation(_, _, Modes, computed)) :-
    has_constants(Modes).

has_constants(Modes) :-
    Modes \== any,
    memberchk(constant, Modes).

with_constants(Module, Declared, Calls, Relation, Relations, Whole) :-
    Relation = relation(Name, _, Modes, Kind),
    (   \+ has_constants(Modes)
    ->  Relations = [Relation],
        Whole = true
    ;   Kind == computed,
        is_comparison(Relation, Calls)
    ->  comparisons(Module, Declared, Calls, Relation, Relations),
        Whole = false
    ;   maplist(mode_pattern, Modes, Arguments, Pattern),
        Atom =.. [Name|Arguments],
        ( Kind == (table) -> Source = Module:Atom ; Source = member(Relation-Arguments, Calls) ),
        most_constants(Most),
        commonest(Pattern, Source, 1, Most, Patterns),
        maplist(fixed_relation(Module, Relation), Patterns, Relations),
        ( Kind == (table), \+ length(Patterns, Most) -> Whole = true ; Whole = false )
    ).

mode_pattern(Mode, Argument, Place) :-
    ( Mode == constant -> Place = value(Argument) ; Place = variable ).

%!  commonest(+Template, :Goal, +Least, +Most, -Common) is det.
%
%   Common are up to Most instances of Template that Goal gives at least Least
%   times, the commonest first.

commonest(Template, Goal, Least, Most, Common) :-
    findall(Template, Goal, All),
    msort(All, Sorted),
    clumped(Sorted, Counts),
    sort(2, @>=, Counts, Ranked),
    findall(Instance, limit(Most, ( member(Instance-Count, Ranked), Count >= Least )), Common).

%!  fixed_relation(+Module, +Relation, +Pattern, -Fixed) is det.
%
%   Fixed is Relation with the constants of Pattern (derived.pl).

fixed_relation(Module, relation(Base, Types, Modes, BaseKind), Pattern, relation(Name, Kept, KeptModes, Kind)) :-
    derive(Module, fixed(Base, BaseKind, Pattern), Name, Kind),
    at_variables(Pattern, Types, Kept),
    ( Modes == any -> KeptModes = any ; at_variables(Pattern, Modes, KeptModes) ).

at_variables(Pattern, All, Kept) :-
    findall(Item, ( nth0(Position, Pattern, variable), nth0(Position, All, Item) ), Kept).


                 /*******************************
                 *          COMPARISONS         *
                 *******************************/

is_comparison(Relation, Calls) :-
    Relation = relation(_, _, Modes, _),
    msort(Modes, [constant, in]),
    forall(member(Relation-[First, Second], Calls), First == Second).

%   One that is an equality has use only for the values that recur.
comparisons(Module, Declared, Calls, relation(Name, Types, Modes, _), Relations) :-
    ( Modes = [in, _] -> Arguments = [Variable, Constant] ; Arguments = [Constant, Variable] ),
    once(( nth0(Position, Modes, in), nth0(Position, Types, Type) )),
    Goal =.. [Name|Arguments],
    Test = Variable-Constant-Goal,
    findall(Value, value_of_type(Module, Declared, Calls, Type, Value), Values),
    sort(Values, Distinct),
    most_comparisons(Most),
    (   maplist(number, Distinct),
        orders(Module, Test, Distinct)
    ->  scale_cuts(Module, Test, Distinct, Most, Derived, _)
    ;   commonest(Value, member(Value, Values), 2, Most, Common),
        findall(Own-Kind, ( member(Constant, Common), derive(Module, probe([Variable], Goal), Own, Kind) ), Derived)
    ),
    findall(relation(Own, [Type], [in], Kind), member(Own-Kind, Derived), Relations).

orders(Module, Test, [Least|Others]) :-
    append(_, [Greatest], Others),
    member(Variable-Constant, [Least-Greatest, Greatest-Least]),
    copy_term(Test, Variable-Constant-Goal),
    background_answer(Module:Goal, 0, first, []),
    !.

value_of_type(Module, Declared, Calls, Type, Value) :-
    member(Relation, Declared),
    Relation = relation(Name, Types, Modes, Kind),
    nth0(Position, Types, Type),
    Modes \== any,
    nth0(Position, Modes, out),
    (   Kind == (table)
    ->  length(Types, Arity),
        length(Arguments, Arity),
        Atom =.. [Name|Arguments],
        call(Module:Atom)
    ;   member(Relation-Arguments, Calls)
    ),
    nth0(Position, Arguments, Value).
value_of_type(_, _, Calls, Type, Value) :-
    member(example(Types)-Arguments, Calls),
    nth0(Position, Types, Type),
    nth0(Position, Arguments, Value).


                 /*******************************
                 *     VALUES WITHIN REACH      *
                 *******************************/

%   Call is Relation-Arguments for an answer, or example(Types)-Arguments. Only the
%   first examples are followed past the relations that take their own arguments.
reached_call(Module, Examples, Targets, Declared, Called, Call) :-
    feeders(Called, Declared, Useful),
    member(relation(Name, Types, Modes), Targets),
    length(Types, Arity),
    length(Arguments, Arity),
    Atom =.. [Name|Arguments],
    findall(Arguments, limit(300, Examples:pos(Atom)), All),
    nth1(Number, All, Arguments),
    findall(Type-Value,
            ( nth0(Position, Types, Type), nth0(Position, Arguments, Value),
              ( Modes == any -> true ; nth0(Position, Modes, in) ) ),
            Known),
    ( Number =< 10 -> Depth = 3 ; Depth = 1 ),
    ( Call = example(Types)-Arguments ; layer_call(Depth, Module, Useful, [], Known, Call) ).

%   The relations of Wanted, and those whose outputs they may need.
feeders(Wanted, Declared, Useful) :-
    partition(feeds(Wanted), Declared, Feeding, Others),
    (   Feeding == []
    ->  sort(Wanted, Useful)
    ;   append(Wanted, Feeding, More),
        feeders(More, Others, Useful)
    ).

feeds(Wanted, Relation) :-
    typed_mode(Relation, out, Given),
    member(Other, Wanted),
    typed_mode(Other, in, Needed),
    compatible_types(Given, Needed),
    !.

typed_mode(relation(_, Types, Modes, _), Mode, Type) :-
    nth0(Position, Types, Type),
    ( Modes == any -> Mode = out ; nth0(Position, Modes, Mode) ).

layer_call(Depth, Module, Relations, Old, New, Call) :-
    Depth > 0,
    append(New, Old, Known),
    findall(Relation-Arguments, ( member(Relation, Relations), answer(Module, Relation, New, Known, Arguments) ), Calls),
    (   member(Call, Calls)
    ;   findall(Type, ( member(Relation, Relations), typed_mode(Relation, in, Type) ), Needed),
        sort(Needed, Types),
        findall(Type-Value, ( member(Type, Types), limit(12, new_output(Calls, Known, Type, Value)) ), Next),
        Deeper is Depth - 1,
        layer_call(Deeper, Module, Relations, Known, Next, Call)
    ).

new_output(Calls, Known, Type, Value) :-
    distinct(Value, ( member(relation(_, Types, Modes, _)-Arguments, Calls),
                      nth0(Position, Types, Type),
                      ( Modes == any -> true ; nth0(Position, Modes, out) ),
                      nth0(Position, Arguments, Value) )),
    \+ memberchk(Type-Value, Known).

answer(Module, relation(Name, Types, Modes, _), New, Known, Arguments) :-
    limit(30, ( foldl(input(Modes, Known), Types, Arguments, 0, _),
                \+ \+ ( member(Argument, Arguments), member(_-Value, New), Value == Argument ) )),
    Atom =.. [Name|Arguments],
    findall(Position, ( nth0(Position, Arguments, Argument), var(Argument) ), Unbound),
    variable_mask(Unbound, Mode),
    background_answer(Module:Atom, Mode, all, Arguments),
    ground(Arguments).

input(Modes, Known, Type, Argument, Position, Next) :-
    Next is Position + 1,
    (   Modes \== any,
        nth0(Position, Modes, in)
    ->  member(Other-Argument, Known),
        compatible_types(Type, Other)
    ;   true
    ).
