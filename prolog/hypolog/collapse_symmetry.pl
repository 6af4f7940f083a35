:- module(hypolog_collapse_symmetry,
          [ break_symmetry/3            % +Tables, +Numbering, +Nodes
          ]).
:- set_prolog_flag(optimise, true).
:- use_module(collapse_search).
:- use_module(collapse_sets).
:- use_module(collapse_tables).
:- autoload(library(lists), [member/2, numlist/3]).

/** <module> Values that are interchangeable

If swapping two values leaves every table as it is, it turns solutions into
solutions. So among k such values the first node need try only one, the second
only two, and so on. For the three colours of a graph that saves five sixths.
*/

%!  break_symmetry(+Tables, +Numbering, +Nodes) is semidet.
%
%   Narrow some of Nodes, in a way that keeps a solution if there is one.

break_symmetry(Tables, Numbering, Nodes) :-
    table_rows(Tables, Numbering, RowSets),
    value_count(Numbering, Count),
    numlist(1, Count, Values),
    classes(Values, RowSets, Classes),
    narrow_classes(Classes, Nodes).

table_rows([], _, []).
table_rows([Table|Tables], Numbering, [Sorted|RowSets]) :-
    arg(1, Table, Width),
    findall(Column, (between(1, Width, Index), column(Table, Index, Numbering, Column)), Columns),
    transposed(Columns, Rows),
    sort(Rows, Sorted),
    table_rows(Tables, Numbering, RowSets).

transposed([[]|_], []) :-
    !.
transposed(Columns, [Row|Rows]) :-
    firsts(Columns, Row, Rests),
    transposed(Rests, Rows).

firsts([], [], []).
firsts([[Value|Rest]|Columns], [Value|Row], [Rest|Rests]) :-
    firsts(Columns, Row, Rests).

classes([], _, []).
classes([Value|Values], RowSets, [Alike|Classes]) :-
    findall(Other, (member(Other, Values), interchangeable(RowSets, Value, Other)), Alike),
    findall(Other, (member(Other, Values), \+ memberchk(Other, Alike)), Others),
    classes(Others, RowSets, Classes).

interchangeable([], _, _).
interchangeable([Rows|RowSets], A, B) :-
    findall(Image, (member(Row, Rows), swapped(Row, A, B, Image)), Images),
    sort(Images, Rows),
    interchangeable(RowSets, A, B).

swapped([], _, _, []).
swapped([Value|Values], A, B, [Image|Images]) :-
    (   Value == A
    ->  Image = B
    ;   Value == B
    ->  Image = A
    ;   Image = Value
    ),
    swapped(Values, A, B, Images).

%   A class is given without its first value. Each node in turn is allowed one value more.
narrow_classes([], _).
narrow_classes([Class|Classes], Nodes) :-
    narrow(Class, Nodes),
    narrow_classes(Classes, Nodes).

%   Neighbours of all the nodes so far gain most: they often must differ from those.
narrow([Value|Values], [First|Candidates]) :-
    !,
    busiest(Candidates, First, Node),
    numbers_bitset([Value|Values], Barred),
    Allowed is \ Barred,
    restrict(Node, Allowed),
    node_neighbours(Node, Neighbours),
    indices(Neighbours, Indices),
    with_index([First|Candidates], Indices, Next),
    narrow(Values, Next).
narrow(_, _).

busiest([], Node, Node).
busiest([Node|Nodes], Best0, Best) :-
    node_weight(Node, Weight),
    node_weight(Best0, Weight0),
    (   Weight > Weight0
    ->  busiest(Nodes, Node, Best)
    ;   busiest(Nodes, Best0, Best)
    ).

indices([], []).
indices([Node|Nodes], [Index|Indices]) :-
    node_index(Node, Index),
    indices(Nodes, Indices).

with_index([], _, []).
with_index([Node|Nodes], Indices, Kept) :-
    node_index(Node, Index),
    (   memberchk(Index, Indices)
    ->  Kept = [Node|More]
    ;   Kept = More
    ),
    with_index(Nodes, Indices, More).
