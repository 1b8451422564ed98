// The least that a program can do with OSMesa: draw one triangle at 640x360. A still's time is compared with it.
#include <GL/gl.h>
#include <stddef.h>

void *OSMesaCreateContext(GLenum format, void *shared);
GLboolean OSMesaMakeCurrent(void *context, void *buffer, GLenum type, GLsizei width, GLsizei height);

int main(void) {
    static GLuint pixels[360][640];
    if (!OSMesaMakeCurrent(OSMesaCreateContext(GL_RGBA, NULL), pixels, GL_UNSIGNED_BYTE, 640, 360)) {
        return 1;
    }
    glClear(GL_COLOR_BUFFER_BIT);
    glBegin(GL_TRIANGLES);
    glVertex2f(-0.5F, -0.5F);
    glVertex2f(0.5F, -0.5F);
    glVertex2f(0, 0.5F);
    glEnd();
    glFinish();
    return pixels[180][320] == 0;
}
