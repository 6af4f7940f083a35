:- module(hypolog_collapse_tables,
          [ group_constraints/4,        % +PatternGroups, +Groups, -Constraints, -Tables
            column/4,                   % +Table, +Index, +Numbering, -Column
            value_count/2,              % +Numbering, -Count
            numbered_values/2,          % +Numbering, -Values
            index_supports/6            % +Kind, +Table, +From, +To, +Numbering, -Index
          ]).
:- set_prolog_flag(optimise, true).
:- use_module(collapse_sets).
:- autoload(library(lists), [last/2, member/2, numlist/3]).
:- autoload(library(pairs), [pairs_keys_values/3, group_pairs_by_key/2]).

/** <module> From literals to constraints on their variables

A constraint is `Variables-table(Width, Rows, Links)`. Each of Rows is a compound
whose arguments are values for Variables. Links is left free for the network.
Literals that differ only in their variables share one table.
*/

%!  group_constraints(+PatternGroups, +Groups, -Constraints, -Tables) is semidet.
%
%   The groups are as clause_groups/2 gives them, and Groups is ground. A literal
%   with a single candidate is unified with it. Fails if some literal has none.

group_constraints(PatternGroups, Groups, Constraints, Tables) :-
    paired(PatternGroups, Groups, Pairs),
    constraints(Pairs, Constraints, Tables).

paired([], _, []).
paired([Key-Patterns|PatternGroups], [Other-Atoms|Groups], Pairs) :-
    (   Key \== Other
    ->  paired([Key-Patterns|PatternGroups], Groups, Pairs)
    ;   Atoms = [Only]
    ->  all_equal(Patterns, Only),
        paired(PatternGroups, Groups, Pairs)
    ;   Pairs = [Patterns-Atoms|More],
        paired(PatternGroups, Groups, More)
    ).

all_equal([], _).
all_equal([Atom|Atoms], Atom) :-
    all_equal(Atoms, Atom).

constraints([], [], []).
constraints([Patterns-Atoms|Pairs], Constraints, Tables) :-
    split_patterns(Patterns, Plain, Constraints, Constraints1, Others),
    (   nonvar(Plain)
    ->  Plain = table(_, Atoms, _),
        Tables = [Plain|Tables1]
    ;   Tables = Tables1
    ),
    keysort(Others, Sorted),
    shaped_constraints(Sorted, Atoms, Constraints1, Constraints2, Tables1, Tables2),
    constraints(Pairs, Constraints2, Tables2).

%   A plain literal has distinct variables as its arguments: its candidates are its rows already.
%   Any other is split into a shape and the constants that fill it, so that one pass over the
%   candidates serves all the literals of a shape.

split_patterns([], _, Rest, Rest, []).
split_patterns([Pattern|Patterns], Plain, Constraints, Rest, Others) :-
    term_variables(Pattern, Variables),
    (   Variables = [_|_],
        Pattern =.. [_|Arguments],
        Arguments == Variables
    ->  length(Variables, Width),
        Plain = table(Width, _, _),
        Constraints = [Variables-Plain|Constraints1],
        Others = Others1
    ;   shape(Pattern, Shape, Holes, Constants),
        copy_term(Shape-Holes, Name),
        numbervars(Name, 0, _, [functor_name('$hypolog_slot')]),
        Others = [Name-literal(Shape, Holes, Constants, Variables)|Others1],
        Constraints = Constraints1
    ),
    split_patterns(Patterns, Plain, Constraints1, Rest, Others1).

shape(Pattern, Shape, Holes, Constants) :-
    shapes([Pattern], [Shape], Holes, [], Constants, []).

shapes([], [], Holes, Holes, Constants, Constants).
shapes([Term|Terms], [Shape|Shapes], Holes0, Holes, Constants0, Constants) :-
    (   var(Term)
    ->  Shape = Term,
        Holes1 = Holes0,
        Constants1 = Constants0
    ;   ground(Term)
    ->  Holes0 = [Shape|Holes1],
        Constants0 = [Term|Constants1]
    ;   compound_name_arguments(Term, Name, Arguments),
        shapes(Arguments, Parts, Holes0, Holes1, Constants0, Constants1),
        compound_name_arguments(Shape, Name, Parts)
    ),
    shapes(Terms, Shapes, Holes1, Holes, Constants1, Constants).

shaped_constraints([], _, Constraints, Constraints, Tables, Tables).
shaped_constraints([Name-Literal|Named], Atoms, Constraints0, Constraints, Tables0, Tables) :-
    Literal = literal(Shape, Holes, _, Variables),
    same_shape([Name-Literal|Named], Name, Wanted, Others),
    Row =.. [row|Variables],
    (   Wanted = [Constants-_]
    ->  findall(Holes-Row, (Holes = Constants, member(Shape, Atoms)), Found)
    ;   findall(Holes-Row, member(Shape, Atoms), Found)
    ),
    keysort(Found, Rows),
    keysort(Wanted, Sorted),
    length(Variables, Width),
    join(Sorted, Rows, Width, Constraints0, Constraints1, Tables0, Tables1),
    shaped_constraints(Others, Atoms, Constraints1, Constraints, Tables1, Tables).

same_shape([Name-literal(_, _, Constants, Variables)|Named], Name, [Constants-Variables|Wanted], Others) :-
    !,
    same_shape(Named, Name, Wanted, Others).
same_shape(Others, _, [], Others).

join([], _, _, Constraints, Constraints, Tables, Tables).
join([Key-Variables|Wanted], [Other-Row|Keyed], Width, Constraints0, Constraints, Tables0, Tables) :-
    (   Key == Other
    ->  with_key(Keyed, Key, Rows, Keyed1),
        with_key(Wanted, Key, Scopes, Wanted1),
        (   Width =:= 0
        ->  Tables0 = Tables1,
            Constraints0 = Constraints1
        ;   Table = table(Width, [Row|Rows], _),
            Tables0 = [Table|Tables1],
            on_table([Variables|Scopes], Table, Constraints0, Constraints1)
        ),
        join(Wanted1, Keyed1, Width, Constraints1, Constraints, Tables1, Tables)
    ;   join([Key-Variables|Wanted], Keyed, Width, Constraints0, Constraints, Tables0, Tables)
    ).

with_key([Key-Value|Pairs], Key, [Value|Values], Rest) :-
    !,
    with_key(Pairs, Key, Values, Rest).
with_key(Rest, _, [], Rest).

on_table([], _, Rest, Rest).
on_table([Variables|Scopes], Table, [Variables-Table|Constraints], Rest) :-
    on_table(Scopes, Table, Constraints, Rest).

%!  column(+Table, +Index, +Numbering, -Column:list) is det.
%
%   Column has a number for the value at Index in each row, from the trie
%   Numbering, which gains the values that are new. Index 0 numbers the rows.

column(table(_, Rows, _), 0, _, Column) :-
    !,
    length(Rows, Length),
    numlist(1, Length, Column).
column(table(_, Rows, _), Index, Numbering, Column) :-
    numbered(Rows, Index, Numbering, Column).

numbered([], _, _, []).
numbered([Row|Rows], Index, Numbering, [Number|Column]) :-
    arg(Index, Row, Value),
    (   trie_lookup(Numbering, Value, Number)
    ->  true
    ;   new_number(Numbering, Value, Number)
    ),
    numbered(Rows, Index, Numbering, Column).

new_number(Numbering, Value, Number) :-
    value_count(Numbering, Count),
    Number is Count + 1,
    trie_insert(Numbering, Value, Number).

%!  value_count(+Numbering, -Count) is det.

value_count(Numbering, Count) :-
    trie_property(Numbering, value_count(Count)).

%!  numbered_values(+Numbering, -Values:compound) is det.
%
%   arg/3 on Values gives the value with a number.

numbered_values(Numbering, Values) :-
    findall(Number-Value, trie_gen(Numbering, Value, Number), Pairs),
    keysort(Pairs, Sorted),
    values(Sorted, List),
    Values =.. [values|List].

values([], []).
values([_-Value|Pairs], [Value|Values]) :-
    values(Pairs, Values).

%!  index_supports(+Kind, +Table, +From, +To, +Numbering, -Index) is det.
%
%   Index gives, for a number in column From, those beside it in column To. If
%   Kind is `dense`, it is a compound with a bitset in each argument that has
%   supports. If Kind is `sparse`, it is a dict of ordered lists.

index_supports(dense, table(2, Rows, _), From, To, Numbering, Index) :-
    !,
    value_count(Numbering, Count),
    length(Rows, Length),
    Size is Count + 2 * Length,
    functor(Index, bits, Size),
    add_rows(Rows, From, To, Numbering, Index).
index_supports(Kind, Table, From, To, Numbering, Index) :-
    column(Table, From, Numbering, Keys),
    column(Table, To, Numbering, Numbers),
    pairs_keys_values(Pairs, Keys, Numbers),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Grouped),
    (   Kind == sparse
    ->  dict_pairs(Index, lists, Grouped)
    ;   last(Grouped, Size-_),
        functor(Index, bits, Size),
        add_groups(Grouped, Index)
    ).

add_groups([], _).
add_groups([Key-Numbers|Groups], Index) :-
    numbers_bitset(Numbers, Bitset),
    arg(Key, Index, Bitset),
    add_groups(Groups, Index).

%   Most of the time on a typical problem goes here, so it numbers and indexes in one pass.
add_rows([], _, _, _, _).
add_rows([Row|Rows], From, To, Numbering, Index) :-
    arg(From, Row, Left),
    arg(To, Row, Right),
    (   trie_lookup(Numbering, Left, Key)
    ->  true
    ;   new_number(Numbering, Left, Key)
    ),
    (   trie_lookup(Numbering, Right, Number)
    ->  true
    ;   new_number(Numbering, Right, Number)
    ),
    arg(Key, Index, Known),
    (   var(Known)
    ->  Known is 1 << Number
    ;   Bitset is Known \/ (1 << Number),
        setarg(Key, Index, Bitset)
    ),
    add_rows(Rows, From, To, Numbering, Index).
