// Copies and compares the state of a Verilated design. Only model.cpp includes this.
#pragma once

#include <cstddef>
#include <cstring>
#include <vector>

#pragma GCC diagnostic ignored "-Winvalid-offsetof" // the root has a base class, but no virtual one

// Every data member but the ROMs, as list-state.awk lists them.
constexpr struct StateMember {
    size_t offset, size;
    const char *name;
    int rank;
} state_members[] = {
#define STATE(member, name, rank)                                                                  \
    { offsetof(Vsim___024root, member), sizeof(Vsim___024root::member), name, rank },
#include "Vsim_state.inc"
#undef STATE
};

class Snapshot
{
  public:
    void save(const Vsim___024root *root)
    {
        for (const Range &range : all_ranges)
            std::memcpy(&bytes[range.offset], get_bytes(root) + range.offset, range.size);
    }

    void restore(Vsim___024root *root) const
    {
        for (const Range &range : all_ranges)
            std::memcpy(reinterpret_cast<char *>(root) + range.offset, &bytes[range.offset],
                        range.size);
    }

    // Verilator's temporaries do not count.
    bool equals(const Vsim___024root *root) const
    {
        for (const Range &range : signal_ranges)
            if (has_changed(root, range.offset, range.size))
                return false;
        return true;
    }

    // The name of the differing signal of the highest rank; nullptr if equals().
    const char *find_difference(const Vsim___024root *root) const
    {
        const char *name = nullptr;
        int rank = 0;
        for (const StateMember &member : state_members)
            if (member.rank > rank && has_changed(root, member.offset, member.size)) {
                name = member.name;
                rank = member.rank;
            }
        return name;
    }

  private:
    struct Range {
        size_t offset, size;
    };

    static std::vector<Range> merge_members(int min_rank)
    {
        std::vector<Range> ranges;
        for (const StateMember &member : state_members) {
            if (member.rank < min_rank)
                continue;
            if (ranges.empty() || ranges.back().offset + ranges.back().size != member.offset)
                ranges.push_back({ member.offset, 0 });
            ranges.back().size += member.size;
        }
        return ranges;
    }

    static const char *get_bytes(const Vsim___024root *root)
    {
        return reinterpret_cast<const char *>(root);
    }

    bool has_changed(const Vsim___024root *root, size_t offset, size_t size) const
    {
        return std::memcmp(&bytes[offset], get_bytes(root) + offset, size) != 0;
    }

    const std::vector<Range> all_ranges = merge_members(0), signal_ranges = merge_members(1);
    std::vector<char> bytes = std::vector<char>(sizeof(Vsim___024root));
};
