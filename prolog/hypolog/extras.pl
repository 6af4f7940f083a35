:- module(hypolog_extras,
          [ enrich/4,                   % +Setting, +Targets, +Relations, -Enriched
            head_constants/5,           % +Module, +Examples, +Columns, +Target, -Choices
            is_closed/2                 % +Traits, +Literal
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2, nth0/3, numlist/3, same_length/2]).
:- use_module(library(ordsets), [ord_union/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module(constants).
:- use_module(derived).
:- use_module(language).
:- use_module(scales).
:- use_module(tables).

/** <module> The derived relations of a task that has no bias of its own

A Setting is a dict of the `module` of the background, the `traits` of its relations
and their `columns` (columns.pl), the `extras` that are wanted, and their `use`. The
last argument of a trait is `closed`, `open` or possibly(Name): only a closed relation
is false where it is not proved, and Name tells where an open one may hold.

The use `exact` is for proofs, and has every literal that it can. `quick` does without
those that seldom help and cost much: it has few thresholds, compares a number only
with those of its own column, and never goes from a value to the things that have it.
It has universals too.
*/

most_constants(100).
most_cuts(exact, 48).
most_cuts(quick, 14).
most_universals(1200).

%!  enrich(+Setting, +Targets, +Relations, -Enriched) is det.
%
%   Relations are Declared-Fixed: before and after fix_constants/6. Enriched is
%   enriched(Targets, Relations, Whole), where Whole is true if no constant or
%   threshold of the data is left out.

enrich(Setting, Targets0, Declared0-Fixed0, enriched(Targets, Relations, Whole)) :-
    _{module: Module, columns: Columns0, use: Use} :< Setting,
    findall(Column, ( wants(Setting, thresholds), member(Column, Columns0), needs_own_type(Use, Columns0, Column) ), Apart),
    maplist(retyped_column(Apart), Columns0, Columns),
    maplist(maplist(retyped(Apart)), [Targets0, Declared0, Fixed0], [Targets, Declared, Fixed]),
    findall(Relation, ( wants(Setting, constants), with_constant(Module, Columns, Declared, Relation) ), Constants),
    append(Fixed, Constants, Free),
    ( Use == quick -> maplist(towards_values(Columns, Targets), Free, Plain) ; Plain = Free ),
    thresholds(Setting, Columns, Cuts, AllCuts),
    findall(Test, simple_test(Setting, Targets, Columns, Declared, Plain, Test), Tests),
    append([Plain, Cuts, Tests], Simple),
    most_universals(Most),
    findall(Universal,
            limit(Most, ( Use == quick, wants(Setting, universals), universal(Setting, Targets, Simple, Universal) )),
            Nested),
    append(Simple, Nested, Relations),
    ( AllCuts == true, Apart == [], \+ is_capped(Constants) -> Whole = true ; Whole = false ).

%   Where a relation has things and values, the things must be known.
towards_values(Columns, Targets, relation(Name, Types, Modes0, Kind), relation(Name, Types, Modes, Kind)) :-
    findall(Mode, ( member(Type, Types), ( is_value_type(Columns, Targets, Type) -> Mode = out ; Mode = in ) ), Guessed),
    (   \+ ( is_list(Modes0), memberchk(in, Modes0) ),
        msort(Guessed, [in, out|_])
    ->  Modes = Guessed
    ;   Modes = Modes0
    ).

%   Nothing is said about a value.
is_value_type(Columns, Targets, Type) :-
    memberchk(column(_, _, Type, [_|_], _), Columns),
    \+ memberchk(column(_, _, Type, [], _), Columns),
    \+ ( member(relation(_, Types, _), Targets), memberchk(Type, Types) ).

is_capped(Constants) :-
    findall(Base, ( member(relation(Name, _, _, _), Constants), meaning(Name, fixed(Base, _, _)) ), Bases),
    most_constants(Most),
    commonest(Base, member(Base, Bases), Most, 1, [_]).

wants(Setting, Extra) :-
    get_dict(extras, Setting, Extras),
    memberchk(Extra, Extras).

%   A threshold on a type that identifiers have too would cut those.
needs_own_type(Use, Columns, column(_, _, Type, Roles, _)) :-
    memberchk(quantity, Roles),
    (   Type == any
    ->  true
    ;   Use == quick,
        Type = inferred(_, _),
        \+ memberchk(column(_, 0, Type, _, _), Columns)
    ->  true
    ;   member(column(_, _, Type, OtherRoles, _), Columns),
        OtherRoles == []
    ->  true
    ).

retyped_column(Apart, Column0, Column) :-
    Column0 = column(Relation, Position, _, Roles, Values),
    (   memberchk(column(Relation, Position, _, _, _), Apart)
    ->  Column = column(Relation, Position, inferred(Relation-Position, ''), Roles, Values)
    ;   Column = Column0
    ).

retyped(Apart, Relation0, Relation) :-
    Relation0 =.. [relation, Name, Types0|Rest],
    length(Types0, Arity),
    findall(Type,
            ( nth0(Position, Types0, Old),
              ( memberchk(column(Name/Arity, Position, _, _, _), Apart) -> Type = inferred(Name/Arity-Position, '') ; Type = Old )
            ),
            Types),
    Relation =.. [relation, Name, Types|Rest].

%   A value that stands in one fact alone is as good as an identifier.
with_constant(Module, Columns, Declared, Fixed) :-
    member(Relation, Declared),
    Relation = relation(Name, Types, Modes, Kind),
    \+ ( is_list(Modes), memberchk(constant, Modes) ),
    length(Types, Arity),
    Arity =< 6,
    findall(Place, ( nth0(Position, Types, _), place(Columns, Name/Arity, Position, Place) ), Options),
    maplist(member, Pattern, Options),
    memberchk(variable, Pattern),
    \+ \+ memberchk(value(_), Pattern),
    maplist(pattern_argument, Pattern, Arguments),
    Atom =.. [Name|Arguments],
    most_constants(Most),
    ( Kind == (table) -> Source = Module:Atom ; Source = distinct(Atom, Module:Atom) ),
    commonest(Pattern, Source, 2, Most, Patterns),
    member(Common, Patterns),
    fixed_relation(Module, Relation, Common, Fixed).

place(Columns, Relation, Position, Places) :-
    (   memberchk(column(Relation, Position, _, Roles, _), Columns),
        memberchk(category, Roles)
    ->  Places = [variable, value(_)]
    ;   Places = [variable]
    ).

pattern_argument(variable, _).
pattern_argument(value(Constant), Constant).

%!  head_constants(+Module, +Examples, +Columns, +Target, -Choices) is det.
%
%   Choices is as the option head_constants of new_language/4 takes it.

head_constants(Module, Examples, Columns, relation(Name, Types, Modes), Choices) :-
    length(Types, Arity),
    functor(Atom, Name, Arity),
    findall(Literals,
            ( nth0(Position, Types, _),
              (   is_list(Modes), nth0(Position, Modes, constant)
              ->  Literals = Constants, Least = 1
              ;   memberchk(column(Name/Arity, Position, _, Roles, _), Columns),
                  memberchk(category, Roles),
                  Literals = [free|Constants], Least = 2
              ),
              Index is Position + 1,
              commonest(Value, ( Examples:pos(Atom), arg(Index, Atom, Value) ), Least, 1000, Values),
              findall(lit(Key, [Position]),
                      ( member(Value, Values), derive(Module, equal(Value), Own, Kind), relation_key(Kind, Own, [], Key) ),
                      Constants)
            ),
            Choices).

thresholds(Setting, Columns, Relations, Whole) :-
    _{module: Module, use: Use} :< Setting,
    most_cuts(Use, Most),
    findall(Own-Complete,
            ( wants(Setting, thresholds),
              quantity_type(Columns, Type, Values),
              member(Operator, [>=, =<]),
              scale_cuts(Module, Operator, Values, Most, Cuts, Complete),
              findall(relation(Name, [exactly(Type)], [in], Kind), member(Name-Kind, Cuts), Own)
            ),
            Scales),
    findall(Relation, ( member(Own-_, Scales), member(Relation, Own) ), Relations),
    ( memberchk(_-false, Scales) -> Whole = false ; Whole = true ).

%   Every column of Type has numbers only.
quantity_type(Columns, Type, Values) :-
    setof(Type, R^P^Roles^Vs^( member(column(R, P, Type, Roles, Vs), Columns), memberchk(quantity, Roles) ), Types),
    member(Type, Types),
    findall(Some, member(column(_, _, Type, _, Some), Columns), Sets),
    ord_union(Sets, Values).

simple_test(Setting, Targets, Columns, Declared, Plain, relation(Name, Types, Modes, Kind)) :-
    (   wants(Setting, inequality),
        inequality(Setting, Targets, Columns, Declared, Types, Meaning)
    ;   wants(Setting, negation),
        member(Relation, Plain),
        negation(Setting, Relation, Types, Meaning)
    ),
    get_dict(module, Setting, Module),
    derive(Module, Meaning, Name, Kind),
    findall(in, member(_, Types), Modes).

inequality(Setting, Targets, Columns, Declared, Types, test([First, Second], Goal)) :-
    setof(Type, may_differ(Setting, Targets, Declared, Type), Candidates),
    member(Type, Candidates),
    (   Types = [Type, Type],
        Goal = (First \= Second)
    ;   wants(Setting, thresholds),
        \+ \+ ( member(column(_, _, Type, Roles, _), Columns), memberchk(quantity, Roles) ),
        Types = [exactly(Type), exactly(Type)],
        Goal = (First < Second)
    ).

%   In a flat table, no rule has two values of one type.
may_differ(Setting, Targets, Declared, Type) :-
    findall(Own, ( member(Target, Targets), variable_type(Target, Own) ), Subjects),
    findall(Own, ( member(Relation, Declared), variable_type(Relation, Own) ), Uses),
    (   Subjects = [Subject],
        forall(member(Relation, Declared), is_attribute(Setting, Subject, Relation))
    ->  append(_, [Type|Later], Uses),
        Type \== Subject,
        memberchk(Type, Later)
    ;   member(Type, Uses)
    ).

is_attribute(Setting, Subject, relation(Name, Types, Modes, table)) :-
    (   Types = [Subject, Type]
    ->  Type \== Subject,
        get_dict(module, Setting, Module),
        ( Modes = [_, constant] -> true ; determines(Module, Name/2, [1], 2) )
    ;   Types = [Subject]
    ).

variable_type(Relation, Type) :-
    arg(2, Relation, Types),
    arg(3, Relation, Modes),
    nth0(Position, Types, Type),
    \+ ( is_list(Modes), nth0(Position, Modes, constant) ).

negation(Setting, relation(Name, Types, Modes, Kind), Given, Meaning) :-
    length(Types, Arity),
    between(1, 4, Arity),
    Last is Arity - 1,
    numlist(0, Last, Variables),
    relation_key(Kind, Name, [], Key),
    get_dict(traits, Setting, Traits),
    (   is_closed(Traits, lit(Key, Variables))
    ->  (   \+ ( get_dict(use, Setting, quick), is_list(Modes), msort(Modes, [in, out|_]) ),
            Given = Types,
            Meaning = none(Arity, [lit(Key, Variables)])
        ;   Arity =< 3,
            \+ rests_on_proof(Key),
            with_wildcards(Types, Given, Arguments),
            length(Given, Count),
            \+ ( is_list(Modes), nth0(Position, Modes, in), nth0(Position, Arguments, New), New >= Count ),
            Meaning = none(Count, [lit(Key, Arguments)])
        )
    ;   Given = Types,
        known_false(Setting, Name, Variables, Meaning)
    ).

%   Given are the types of some arguments, but not of all; the others are new.
with_wildcards(Types, Given, Arguments) :-
    same_length(Types, Marks),
    maplist(given_or_new, Marks),
    memberchk(given, Marks),
    memberchk(new, Marks),
    findall(Type, ( nth0(Position, Marks, given), nth0(Position, Types, Type) ), Given),
    findall(Position, ( member(Mark, [given, new]), nth0(Position, Marks, Mark) ), Order),
    findall(Variable, ( nth0(Position, Marks, _), nth0(Variable, Order, Position) ), Arguments).

given_or_new(given).
given_or_new(new).

%   An unknown fact is not false, but a fact may be known to be, or a value to differ.
known_false(Setting, Name, Variables, Meaning) :-
    _{module: Module, traits: Traits} :< Setting,
    length(Variables, Arity),
    (   meaning(Name, fixed(Base, table, [variable, value(Constant)]))
    ->  literal_goal(Module, [Thing, Value], lit(Base, [0, 1]), Goal),
        Meaning = test([Thing], (Goal, Value \= Constant))
    ;   memberchk(Name/Arity-traits(_, _, possibly(Doubt)), Traits),
        Meaning = none(Arity, [lit(moded(Doubt, 0), Variables)])
    ).

%!  is_closed(+Traits, +Literal) is semidet.
%
%   Literal is false wherever it is not proved.

is_closed(Traits, lit(Key, Arguments)) :-
    key_name(Key, Name),
    (   meaning(Name, Meaning)
    ->  closed_meaning(Meaning, Traits)
    ;   length(Arguments, Arity),
        memberchk(Name/Arity-traits(_, _, closed), Traits)
    ).

closed_meaning(fixed(Name, _, Pattern), Traits) :-
    is_closed(Traits, lit(Name, Pattern)).
closed_meaning(none(_, Body), Traits) :-
    forall(member(Literal, Body), is_closed(Traits, Literal)).
closed_meaning(cut(_, _), _).
closed_meaning(test(_, Goal), _) :-
    Goal \= (_, _).

%   None of the things that a variable has is so, or so and so. For a variable of
%   the head, the negation of any conjunction is had more cheaply (parts.pl).
universal(Setting, Targets, Relations, relation(Name, [exactly(Owner)], [in], Kind)) :-
    _{module: Module, traits: Traits} :< Setting,
    member(Tests, [[_], [_, _]]),
    member(relation(Link, Types, _, table), Relations),
    member(Types-Arguments-Key, [[Owner, Owned]-[0, 1]-[1], [Owned, Owner]-[1, 0]-[2]]),
    is_closed(Traits, lit(Link, Arguments)),
    (   member(relation(_, HeadTypes, _), Targets),
        memberchk(Owner, HeadTypes)
    ->  Owned == Owner,
        Tests = [_]
    ;   once(( member(relation(Other, Linked, _, table), Relations), Other \== Link, Linked = [_, _|_],
               memberchk(Owner, Linked), member(relation(_, HeadTypes, _), Targets),
               member(Type, HeadTypes), memberchk(Type, Linked) ))
    ),
    Key = [From],
    To is 3 - From,
    \+ determines(Module, Link/2, Key, To),
    findall(lit(TestKey, [1]),
            ( member(relation(Test, [Type], _, TestKind), Relations), memberchk(Type, [Owned, exactly(Owned)]),
              relation_key(TestKind, Test, [], TestKey), is_closed(Traits, lit(TestKey, [1])) ),
            Available),
    ascending_members(Tests, Available),
    derive(Module, none(1, [lit(Link, Arguments)|Tests]), Name, Kind).

ascending_members([], _).
ascending_members([Member|Members], List) :-
    append(_, [Member|Later], List),
    ascending_members(Members, Later).
