:- module(hypolog_collapse_solver,
          [ suits_solver/1,             % +Edges
            hand_over/3                 % +Nodes, +Edges, :Solver
          ]).
:- use_module(collapse_search).
:- use_module(collapse_tables).

/** <module> A network as plain lists, for a solver outside Prolog
*/

:- meta_predicate hand_over(+, +, 4).

%!  suits_solver(+Edges) is semidet.
%
%   The network is small enough to be written out, table by table for each edge.

suits_solver(Edges) :-
    fits(Edges, 2_000_000).

fits([], _).
fits([edge(_, _, link(supports(_, _, table(_, Rows, _), _, _, _), _, _, _))|Edges], Room) :-
    length(Rows, Length),
    Left is Room - Length,
    Left >= 0,
    fits(Edges, Left).

%!  hand_over(+Nodes, +Edges, :Solver) is semidet.
%
%   Calls Solver with Domains, Tables, Constraints and Values. Domains has the
%   list of value numbers of each node. A table is two columns `[From, To]`. A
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
