// The EnTT side of the comparison. For each line read, which names a piece of work, it does that work once
// on 100,000 entities and prints the nanoseconds of CPU time taken.
#include <algorithm>
#include <ctime>
#include <functional>
#include <iostream>
#include <map>
#include <random>
#include <string>
#include <vector>

#include <entt/entity/registry.hpp>

struct Position { float x, y; };
struct Velocity { float x, y; };
struct Extra { int n; };

struct Crowd {
    entt::registry registry;
    std::vector<entt::entity> entities = std::vector<entt::entity>(100000), shuffled;

    Crowd() {
        spawn();
        shuffled = entities;
        std::shuffle(shuffled.begin(), shuffled.end(), std::mt19937{1});
    }

    void spawn() {
        for (auto &e : entities) {
            e = registry.create();
            registry.emplace<Position>(e, 0.f, 0.f);
            registry.emplace<Velocity>(e, 1.f, 2.f);
        }
    }
};

long long cpuTime() {
    timespec t;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
    return t.tv_sec * 1000000000LL + t.tv_nsec;
}

int main() {
    const std::map<std::string, std::function<void(Crowd &)>> works{
        {"view", [](Crowd &c) {
             c.registry.view<Position, const Velocity>().each([](Position &p, const Velocity &v) {
                 p.x += v.x;
                 p.y += v.y;
             });
         }},
        {"group", [](Crowd &c) { // an owning group keeps both pools packed in step, which is EnTT's fastest way
             c.registry.group<Position, Velocity>().each([](Position &p, const Velocity &v) {
                 p.x += v.x;
                 p.y += v.y;
             });
         }},
        {"get", [](Crowd &c) {
             for (auto e : c.shuffled) c.registry.get<Position>(e).x++;
         }},
        {"respawn", [](Crowd &c) {
             for (auto e : c.entities) c.registry.destroy(e);
             c.spawn();
         }},
        {"add-remove", [](Crowd &c) {
             for (auto e : c.entities) c.registry.emplace<Extra>(e, 1);
             for (auto e : c.entities) c.registry.remove<Extra>(e);
         }},
    };
    std::map<std::string, Crowd> crowds;
    for (std::string name; std::getline(std::cin, name);) {
        Crowd &crowd = crowds[name];
        const auto &work = works.at(name);
        work(crowd); // warms the cache, as the other side does
        const auto start = cpuTime();
        work(crowd);
        std::cout << cpuTime() - start << std::endl;
    }
}
