:- module(hypolog_collapse_network,
          [ groups_collapse/3           % +PatternGroups, +Groups, :Options
          ]).
:- set_prolog_flag(optimise, true).
:- use_module(collapse_tables).
:- use_module(collapse_search).
:- use_module(collapse_sets).
:- autoload(collapse_symmetry, [break_symmetry/3]).
:- autoload(collapse_solver, [hand_over/3]).

/** <module> Collapse as a network of binary constraints

Each variable of the general clause is a node: see collapse_search.pl. A literal
with two variables is an edge. A literal with more gets a node of its own, whose
values are the rows of its table, and an edge to each variable.

An edge is `edge(From, To, link(Forward, Backward, Sets, Number))`. The link is
shared by the edges on one table. It has the supports in each direction, the
bitsets of its two columns once they are needed, and its number for a solver.

Most problems are settled before the search has looked at most tables. So the
first attempt on a small problem reads a table only when it gets there.
*/

%!  groups_collapse(+PatternGroups, +Groups, :Options) is semidet.
%
%   Bind the variables of PatternGroups so that each atom is in its ground
%   group. The groups are as clause_groups/2 gives them. See collapses/4.

groups_collapse(PatternGroups, Groups, Options) :-
    group_constraints(PatternGroups, Groups, Constraints, Tables),
    term_variables(PatternGroups, Variables),
    (   Variables == []
    ->  true
    ;   setup_call_cleanup(
            ( trie_new(Numbering), trie_new(Failures) ),
            solve(Variables, Constraints, Tables, Numbering, Failures, Options),
            ( trie_destroy(Numbering), trie_destroy(Failures) ))
    ).

solve(Variables, Constraints, Tables, Numbering, Failures, Options) :-
    table_sizes(Tables, 0, Rows, 0, Longest),
    (   Rows =< 8000
    ->  Kind = dense
    ;   true
    ),
    link_tables(Tables, Kind, Numbering),
    scopes(Constraints, Scopes),
    copy_term(Variables-Scopes, Nodes-NodeScopes),
    new_nodes(Nodes, 1, Next, All, RowNodes),
    connect(Constraints, NodeScopes, Next, RowNodes, Edges),
    length(All, Count),
    % Clause learning pays soonest where there are many nodes with few values each.
    Steps is 2 * Count + 100 * min(Rows, 8000) // Count,
    (   Kind == dense
    ->  search_network(All, Failures, Steps, Outcome)
    ;   Outcome = stopped
    ),
    (   Outcome == solved
    ->  true
    ;   tighten(Edges, Tables, Numbering, Nodes),
        Network = network(All, Edges, Failures),
        (   Kind == dense
        ->  persist(Network, Steps, Options)
        ;   support_kind(Numbering, Longest, Kind),
            attempt(Network, max(Steps, Rows // 10), Options)
        )
    ),
    !,
    numbered_values(Numbering, Values),
    bind(Variables, Nodes, Values).

%   The rows of all tables, and of the longest that needs a node of its own.
table_sizes([], Total, Total, Longest, Longest).
table_sizes([table(Width, Rows, _)|Tables], Total0, Total, Longest0, Longest) :-
    length(Rows, Length),
    Total1 is Total0 + Length,
    (   Width > 2
    ->  Longest1 is max(Longest0, Length)
    ;   Longest1 = Longest0
    ),
    table_sizes(Tables, Total1, Total, Longest1, Longest).

%   With many values, a bitset for each support would cost more than a list.
support_kind(Numbering, Longest, Kind) :-
    value_count(Numbering, Count),
    (   max(Count, Longest) =< 2048
    ->  Kind = dense
    ;   Kind = sparse
    ).

attempt(Network, Budget, Options) :-
    Network = network(Nodes, _, Failures),
    Steps is Budget,
    search_network(Nodes, Failures, Steps, Outcome),
    (   Outcome == solved
    ->  true
    ;   persist(Network, Steps, Options)
    ).

persist(Network, Spent, Module:Options) :-
    Network = network(Nodes, Edges, _),
    (   memberchk(solver(Solver), Options)
    ->  hand_over(Nodes, Edges, Module:Solver)
    ;   memberchk(steps(Limit), Options),
        Spent >= Limit
    ->  throw(collapse_undecided)
    ;   attempt(Network, 2 * Spent, Module:Options)
    ).

link_tables([], _, _).
link_tables([Table|Tables], Kind, Numbering) :-
    Table = table(Width, _, Links),
    (   Width =:= 1
    ->  column_set(Table, 1, Numbering, Links)
    ;   Width =:= 2
    ->  Links = [Link],
        link(Kind, Table, 1, 2, Numbering, Link)
    ;   row_links(1, Kind, Table, Numbering, Links)
    ),
    link_tables(Tables, Kind, Numbering).

row_links(Index, Kind, Table, Numbering, Links) :-
    (   arg(1, Table, Width),
        Index > Width
    ->  Links = []
    ;   Links = [Link|More],
        link(Kind, Table, 0, Index, Numbering, Link),
        Next is Index + 1,
        row_links(Next, Kind, Table, Numbering, More)
    ).

link(Kind, table(Width, Rows, _), From, To, Numbering, link(Forward, Backward, _, _)) :-
    Table = table(Width, Rows, none),
    Forward = supports(_, Kind, Table, From, To, Numbering),
    Backward = supports(_, Kind, Table, To, From, Numbering).

column_set(Table, Index, Numbering, Set) :-
    column(Table, Index, Numbering, Column),
    numbers_bitset(Column, Set).

scopes([], []).
scopes([Scope-_|Constraints], [Scope|Scopes]) :-
    scopes(Constraints, Scopes).

new_nodes([], Next, Next, Rest, Rest).
new_nodes([Node|Nodes], Index, Next, [Node|All], Rest) :-
    new_node(Index, Node),
    Index1 is Index + 1,
    new_nodes(Nodes, Index1, Next, All, Rest).

connect([], [], _, [], []).
connect([_-table(Width, _, Links)|Constraints], [[First|Others]|Scopes], Index, RowNodes, Edges) :-
    (   Width > 2
    ->  new_node(Index, Node),
        RowNodes = [Node|RowNodes1],
        Next is Index + 1,
        edges([First|Others], Node, Links, Edges, Edges1)
    ;   (   Width =:= 1
        ->  restrict(First, Links)
        ;   true
        ),
        RowNodes = RowNodes1,
        Next = Index,
        edges(Others, First, Links, Edges, Edges1)
    ),
    connect(Constraints, Scopes, Next, RowNodes1, Edges1).

edges([], _, _, Rest, Rest).
edges([To|Nodes], From, [Link|Links], [edge(From, To, Link)|Edges], Rest) :-
    Link = link(Forward, Backward, _, _),
    add_arc(From, To, Forward),
    add_arc(To, From, Backward),
    edges(Nodes, From, Links, Edges, Rest).

tighten(Edges, Tables, Numbering, Nodes) :-
    restrict_ends(Edges),
    value_count(Numbering, Count),
    (   Count =< 16,
        table_sizes(Tables, 0, Rows, 0, _),
        Rows =< 2000
    ->  break_symmetry(Tables, Numbering, Nodes)
    ;   true
    ).

restrict_ends([]).
restrict_ends([edge(From, To, link(Forward, _, FromSet-ToSet, _))|Edges]) :-
    (   var(FromSet)
    ->  Forward = supports(_, _, Table, FromIndex, ToIndex, Numbering),
        column_set(Table, FromIndex, Numbering, FromSet),
        column_set(Table, ToIndex, Numbering, ToSet)
    ;   true
    ),
    restrict(From, FromSet),
    restrict(To, ToSet),
    restrict_ends(Edges).

bind([], [], _).
bind([Variable|Variables], [Node|Nodes], Values) :-
    node_value(Node, Number),
    arg(Number, Values, Variable),
    bind(Variables, Nodes, Values).
