:- module(hypolog_collapse_solver,
          [ hand_over/3                 % +Nodes, +Edges, :Solver
          ]).
:- use_module(collapse_search).
:- use_module(collapse_tables).

/** <module> A network as plain lists, for a solver outside Prolog
*/

:- meta_predicate hand_over(+, +, 4).

%!  hand_over(+Nodes, +Edges, :Solver) is semidet.
%
%   Calls Solver with Domains, Tables, Constraints and Values. Domains has the
%   bitset of value numbers of each node. A table is two columns `[From, To]`. A
%   constraint is `[FromNode, ToNode, Table]`, all counted from 0. The solver
%   binds Values to a number for each node, or fails if there are none.

hand_over(Nodes, Edges, Solver) :-
    domains(Nodes, Domains, Values),
    constraints(Edges, 0, Tables, Constraints),
    call(Solver, Domains, Tables, Constraints, Values).

domains([], [], []).
domains([Node|Nodes], [Domain|Domains], [Value|Values]) :-
    node_domain(Node, Domain),
    node_value(Node, Value),
    domains(Nodes, Domains, Values).

constraints([], _, [], []).
constraints([edge(From, To, link(Forward, _, _, Number))|Edges], Count, Tables, [[I, J, Number]|Constraints]) :-
    (   var(Number)
    ->  Number = Count,
        Next is Count + 1,
        Forward = supports(_, _, Table, FromColumn, ToColumn, Numbering),
        column(Table, FromColumn, Numbering, Left),
        column(Table, ToColumn, Numbering, Right),
        Tables = [[Left, Right]|More]
    ;   Next = Count,
        Tables = More
    ),
    node_index(From, FromIndex),
    node_index(To, ToIndex),
    succ(I, FromIndex),
    succ(J, ToIndex),
    constraints(Edges, Next, More, Constraints).
