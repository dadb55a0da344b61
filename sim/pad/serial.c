#include "serial.h"

#include <errno.h>
#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

static bool configure_port(int port_fd)
{
    struct termios settings;
    if (tcgetattr(port_fd, &settings) != 0)
        return false;
    cfmakeraw(&settings);
    settings.c_cflag = (settings.c_cflag | CLOCAL) & ~(tcflag_t)(CSTOPB | CRTSCTS);
    settings.c_iflag &= ~(tcflag_t)IXOFF;
    return cfsetspeed(&settings, B115200) == 0 && tcsetattr(port_fd, TCSANOW, &settings) == 0;
}

int serial_open(const char *path)
{
    int port_fd = open(path, O_WRONLY | O_NOCTTY | O_NONBLOCK);
    if (port_fd < 0 || configure_port(port_fd))
        return port_fd;
    int saved_errno = errno;
    close(port_fd);
    errno = saved_errno;
    return -1;
}

bool serial_send(int port_fd, const uint8_t *bytes, size_t byte_count)
{
    return write(port_fd, bytes, byte_count) >= 0 || errno == EAGAIN;
}
